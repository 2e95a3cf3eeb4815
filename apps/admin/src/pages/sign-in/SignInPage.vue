<script setup lang="ts">
import { reactive, watch } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import { api } from '../../api/client';
import { useUrlQuery } from '../../composables/useUrlQuery';
import AuthLayout from '../../shell/AuthLayout.vue';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiForm, UiInput } from '../../ui';
import SingleSignOnButton from '../single-sign-on/SingleSignOnButton.vue';
import { codeThen, needsCode, ownPage } from './code-step';
import PasswordInput from './PasswordInput.vue';

const router = useRouter();
const signIn = useSignIn();
const next = useUrlQuery().param('next');
const credentials = reactive({ email: '', password: '' });

const goOn = () => router.replace(ownPage(next.value));

// Signing in from another tab does as well.
const stopWatching = watch(
  () => signIn.user?.id,
  (id) => id && goOn(),
);

async function submit() {
  try {
    const signedIn = await api.post('/api/v1/session', { body: credentials });
    stopWatching();
    signIn.begin(signedIn);
    await goOn();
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
