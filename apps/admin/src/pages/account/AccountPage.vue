<script setup lang="ts">
import { api } from '../../api/client';
import { useEdits } from '../../edits/useEdits';
import { securityQuery } from '../../queries/account';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiForm, UiInput, UiLoaded, UiPage, UiSection } from '../../ui';
import SingleSignOnSection from '../single-sign-on/SingleSignOnSection.vue';
import AddressSection from './AddressSection.vue';
import PasswordSection from './PasswordSection.vue';
import SecondFactorSection from './SecondFactorSection.vue';
import SignInsSection from './SignInsSection.vue';

const signIn = useSignIn();
const { draft: profile, save } = useEdits(signIn.user, {
  valuesOf: (user) => ({ name: user?.name }),
  load: async () => (await api.get('/api/v1/session')).user,
  live: () => signIn.user,
});
const security = useApiQuery(securityQuery, { every: 15_000 });

async function rename() {
  await save(async ({ name }) => {
    if (name !== undefined) await api.patch('/api/v1/account', { body: { name } });
    await signIn.refresh();
    return signIn.user;
  });
  return 'Saved';
}
</script>

<template>
  <UiPage class="account" title="Account">
    <UiSection class="card padded" title="Profile">
      <UiForm :submit="rename">
        <UiInput
          v-model="profile.name"
          name="name"
          label="Your name"
          hint="Shown to other members, and in the invitations you send."
          autocomplete="name"
        />
        <div><UiButton type="submit" variant="primary">Save</UiButton></div>
      </UiForm>
    </UiSection>
    <UiLoaded v-slot="{ data }" :query="security" what="how you sign in">
      <AddressSection :security="data" />
      <PasswordSection :security="data" />
      <SecondFactorSection :security="data" />
    </UiLoaded>
    <SingleSignOnSection />
    <SignInsSection />
  </UiPage>
</template>

<style scoped>
.account {
  max-width: 720px;
}
</style>
