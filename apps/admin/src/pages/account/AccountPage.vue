<script setup lang="ts">
import type { SignedIn } from '@waybill/contracts';
import { reactive } from 'vue';
import { api } from '../../api/client';
import { useEdits } from '../../edits/useEdits';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiForm, UiInput, UiPage, UiSection } from '../../ui';
import PasswordInput from '../sign-in/PasswordInput.vue';

const signIn = useSignIn();
const { draft: profile, save } = useEdits(signIn.user, {
  valuesOf: (user) => ({ name: user?.name }),
  load: async () => (await api.get<SignedIn>('/session')).user,
  live: () => signIn.user,
});
const passwords = reactive({ currentPassword: '', password: '' });

async function rename() {
  await save(async (changes) => {
    if ('name' in changes) await api.patch('/account', changes);
    await signIn.refresh();
    return signIn.user;
  });
  return 'Saved';
}

async function changePassword() {
  await api.post('/account/password', passwords);
  Object.assign(passwords, { currentPassword: '', password: '' });
  return 'Password changed. You are signed out everywhere else.';
}
</script>

<template>
  <UiPage class="account" title="Account" :description="`You sign in as ${signIn.user?.email}.`">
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
    <UiSection class="card padded" title="Password" description="Changing it signs you out everywhere else.">
      <UiForm :submit="changePassword">
        <PasswordInput
          v-model="passwords.currentPassword"
          name="currentPassword"
          label="Current password"
          :account="signIn.user?.email"
        />
        <PasswordInput v-model="passwords.password" label="New password" choosing />
        <div><UiButton type="submit" variant="primary">Change password</UiButton></div>
      </UiForm>
    </UiSection>
  </UiPage>
</template>

<style scoped>
.account {
  max-width: 720px;
}
</style>
