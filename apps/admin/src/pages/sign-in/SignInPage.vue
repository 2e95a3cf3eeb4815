<script setup lang="ts">
import { reactive } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import { api } from '../../api/client';
import AuthLayout from '../../shell/AuthLayout.vue';
import { UiButton, UiForm, UiInput } from '../../ui';
import SingleSignOnButton from '../single-sign-on/SingleSignOnButton.vue';
import { codeThen, needsCode } from './code-step';
import PasswordInput from './PasswordInput.vue';
import { useNextPage } from './useNextPage';

const router = useRouter();
const { next, goOnAs } = useNextPage();
const credentials = reactive({ email: '', password: '' });

async function submit() {
  try {
    await goOnAs(await api.post('/api/v1/session', { body: credentials }));
  } catch (error) {
    if (!needsCode(error)) throw error;
    await router.replace(codeThen(next.value));
  }
}
</script>

<template>
  <AuthLayout
    title="Sign in"
    :description="next ? 'Then you go straight to the page you asked for.' : undefined"
  >
    <UiForm :submit>
      <UiInput
        v-model="credentials.email"
        name="email"
        label="Email"
        type="email"
        autocomplete="username"
        autofocus
      />
      <PasswordInput v-model="credentials.password" />
      <UiButton type="submit" variant="primary">Sign in</UiButton>
    </UiForm>
    <SingleSignOnButton :next />
    <template #footer>
      <RouterLink :to="{ path: '/forgot-password', state: { email: credentials.email } }">
        Forgot your password?
      </RouterLink>
    </template>
  </AuthLayout>
</template>
