<script setup lang="ts">
import { RECENT_SIGN_IN_MINUTES, type AccountSecurity } from '@waybill/contracts';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiNotice } from '../../ui';
import PasswordInput from '../sign-in/PasswordInput.vue';
import { mustSignInAgain } from './proof';
import { useSignInAgain } from './useSignInAgain';

defineProps<{ security: AccountSecurity; autofocus?: boolean }>();
const model = defineModel<string>({ required: true });
const signIn = useSignIn();
const again = useSignInAgain();
</script>

<template>
  <PasswordInput
    v-if="security.hasPassword"
    v-model="model"
    name="currentPassword"
    label="Current password"
    :account="signIn.user?.email"
    :autofocus
  />
  <UiNotice v-else-if="mustSignInAgain(security)" tone="accent">
    Your account has no password, so this takes a sign-in from the last {{ RECENT_SIGN_IN_MINUTES }} minutes.
    <template #actions>
      <UiButton small :busy="again.busy" @click="again.run()">Sign in again</UiButton>
    </template>
  </UiNotice>
</template>
