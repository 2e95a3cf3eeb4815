<script setup lang="ts">
import { hasStatus } from '@waybill/api-client';
import { ref } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import { api } from '../../api/client';
import { resetLinkQuery } from '../../queries/public';
import AuthLayout from '../../shell/AuthLayout.vue';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiForm, UiLoaded, UiNotice } from '../../ui';
import { codeThen, needsCode } from './code-step';
import PasswordInput from './PasswordInput.vue';
import { useLink } from './useLink';

const router = useRouter();
const signIn = useSignIn();
const { token, preview } = useLink(resetLinkQuery);
const password = ref('');

async function reset() {
  const body = { token: token.value, password: password.value };
  try {
    signIn.begin(await api.post('/api/v1/password-reset/complete', { body }));
    await router.replace('/forms');
  } catch (error) {
    if (!needsCode(error)) throw error;
    await router.replace(codeThen(''));
  }
  return 'Password changed';
}
</script>

<template>
  <AuthLayout title="Choose a new password">
    <template v-if="hasStatus(preview.error, 400, 410)">
      <UiNotice tone="warning" title="This link no longer works">It has expired or has been used.</UiNotice>
      <UiButton variant="primary" to="/forgot-password">Ask for a new link</UiButton>
    </template>
    <UiLoaded v-else v-slot="{ data }" :query="preview" what="this page">
      <UiForm :submit="reset">
        <p class="muted">This signs {{ data.email }} out everywhere else.</p>
        <PasswordInput v-model="password" label="New password" :account="data.email" choosing />
        <UiButton type="submit" variant="primary">Save and sign in</UiButton>
      </UiForm>
    </UiLoaded>
    <template #footer><RouterLink to="/sign-in">Back to sign-in</RouterLink></template>
  </AuthLayout>
</template>
