<script setup lang="ts">
import { RouterLink, useRouter } from 'vue-router';
import { api } from '../../api/client';
import { securityQuery } from '../../queries/account';
import { useApiQuery } from '../../queries/useApiQuery';
import AuthLayout from '../../shell/AuthLayout.vue';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiForm, UiLoaded, UiNotice } from '../../ui';
import { useLinkToken } from '../sign-in/useLink';
import { useSignInAgain } from './useSignInAgain';

const router = useRouter();
const signIn = useSignIn();
const token = useLinkToken();
const security = useApiQuery(securityQuery);
const again = useSignInAgain();

async function submit() {
  signIn.begin(await api.post('/api/v1/account/address-change/confirm', { body: { token: token.value } }));
  await router.replace('/account');
  return `You now sign in as ${signIn.user?.email}`;
}
</script>

<template>
  <AuthLayout class="confirm" title="Confirm your new address">
    <UiLoaded v-slot="{ data }" :query="security" what="this page">
      <UiForm v-if="data.pendingEmail" :submit>
        <p class="muted">
          You will sign in as <strong>{{ data.pendingEmail }}</strong>, in place of {{ signIn.user?.email }}.
        </p>
        <UiButton type="submit" variant="primary">Change address</UiButton>
      </UiForm>
      <template v-else>
        <UiNotice tone="warning" title="There is nothing to confirm">
          The link has expired or has been used, or it is for another account than {{ signIn.user?.email }}.
        </UiNotice>
        <UiButton :busy="again.busy" @click="again.run()">Sign in to another account</UiButton>
      </template>
    </UiLoaded>
    <template #footer><RouterLink to="/account">Go to your account</RouterLink></template>
  </AuthLayout>
</template>

<style scoped>
.confirm {
  overflow-wrap: anywhere;
}
</style>
