<script setup lang="ts">
import { ApiError, hasStatus } from '@waybill/api-client';
import type { FinishedSingleSignOn } from '@waybill/contracts';
import { onMounted, ref } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import { asError } from '../../api/as-error';
import { api } from '../../api/client';
import AuthLayout from '../../shell/AuthLayout.vue';
import { useSignIn } from '../../stores/sign-in';
import { toast, UiButton, UiForm, UiNotice } from '../../ui';
import { codeThen } from '../sign-in/code-step';
import PasswordInput from '../sign-in/PasswordInput.vue';
import { useTrip } from './trip';

const router = useRouter();
const signIn = useSignIn();
const { from, problem } = useTrip();
/** The address of an account that needs its password once. */
const unproven = ref('');
const password = ref('');

async function goOn({ outcome, email, joined: [joined], next: asked }: FinishedSingleSignOn) {
  if (outcome === 'password_needed') return void (unproven.value = email);
  from.value = '/sign-in';
  if (joined) signIn.chooseWorkspace(joined);
  // Joining has used the invitation up, and its token must not go into the query of the code's page.
  const next = asked.startsWith('/invitation') && (joined || outcome === 'code_needed') ? '/forms' : asked;
  if (outcome === 'code_needed') return void (await router.replace(codeThen(next)));
  await signIn.refresh();
  await router.replace(next);
  if (outcome === 'linked') toast('Single sign-on is linked');
  if (joined) toast(`You joined ${signIn.workspace?.name}`);
}

async function goBack(error: unknown) {
  const signedIn = await signIn.restore().catch(() => false);
  // As after the back button, or when another tab was quicker.
  if (signedIn && hasStatus(error, 410) && from.value.startsWith('/sign-in')) {
    toast(`You are already signed in as ${signIn.user?.email}`);
    return router.replace('/forms');
  }
  problem.value = asError(error).message;
  return router.replace(from.value);
}

async function confirm() {
  try {
    await goOn(await api.post('/api/v1/single-sign-on/confirm', { body: { password: password.value } }));
  } catch (error) {
    const message = "This is not the account's password in Waybill.";
    if (hasStatus(error, 401)) throw new ApiError(401, message, [{ field: 'password', message }]);
    if (!hasStatus(error, 409, 410)) throw error;
    await goBack(error);
  }
}

onMounted(async () => {
  const query = location.search;
  // The code stays out of the history.
  await router.replace({ query: {} });
  await api.post('/api/v1/single-sign-on/finish', { body: { query } }).then(goOn).catch(goBack);
});
</script>

<template>
  <AuthLayout :title="unproven ? 'Link your account' : 'Signing in'">
    <UiForm v-if="unproven" :submit="confirm">
      <p class="muted">
        <strong>{{ unproven }}</strong> already has a Waybill account. Enter its password this once, to show
        that it is yours.
      </p>
      <PasswordInput v-model="password" label="Waybill password" :account="unproven" />
      <UiButton type="submit" variant="primary">Link and sign in</UiButton>
    </UiForm>
    <UiNotice v-else busy role="status">Checking with your provider…</UiNotice>
    <template v-if="unproven" #footer>
      <RouterLink :to="{ path: '/forgot-password', state: { email: unproven } }">
        Forgot your password?
      </RouterLink>
    </template>
  </AuthLayout>
</template>

<style scoped>
strong {
  overflow-wrap: anywhere;
}
</style>
