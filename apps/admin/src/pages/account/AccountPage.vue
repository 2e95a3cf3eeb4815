<script setup lang="ts">
import { reactive } from 'vue';
import { api } from '../../api/client';
import { useEdits } from '../../edits/useEdits';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiForm, UiInput, UiPage, UiSection } from '../../ui';
import PasswordInput from '../sign-in/PasswordInput.vue';

const signIn = useSignIn();
const { draft: profile, save } = useEdits(signIn.user, {
  valuesOf: (user) => ({ name: user?.name }),
  load: async () => (await api.get('/api/v1/session')).user,
  live: () => signIn.user,
});
const passwords = reactive({ currentPassword: '', password: '' });

async function rename() {
  await save(async ({ name }) => {
    if (name !== undefined) await api.patch('/api/v1/account', { body: { name } });
    await signIn.refresh();
    return signIn.user;
  });
  return 'Saved';
}

async function changePassword() {
  await api.post('/api/v1/account/password', { body: passwords });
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
