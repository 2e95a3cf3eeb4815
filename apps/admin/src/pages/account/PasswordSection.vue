<script setup lang="ts">
import type { AccountSecurity } from '@waybill/contracts';
import { ref } from 'vue';
import { changePassword } from '../../queries/account';
import { UiButton, UiForm, UiSection } from '../../ui';
import PasswordInput from '../sign-in/PasswordInput.vue';
import { mustSignInAgain, proofOf } from './proof';
import ProofInput from './ProofInput.vue';

const { security } = defineProps<{ security: AccountSecurity }>();
const [current, password] = [ref(''), ref('')];

async function submit() {
  const done = security.hasPassword ? 'changed' : 'set';
  await changePassword({ ...proofOf(security, current.value), password: password.value });
  current.value = password.value = '';
  return `Password ${done}. You are signed out everywhere else.`;
}
</script>

<template>
  <UiSection
    class="card padded"
    title="Password"
    :description="
      security.hasPassword
        ? 'Changing it signs you out everywhere else.'
        : 'You use single sign-on, and have none. Setting one signs you out everywhere else.'
    "
  >
    <UiForm :submit>
      <ProofInput v-model="current" :security />
      <template v-if="!mustSignInAgain(security)">
        <PasswordInput v-model="password" label="New password" choosing />
        <div>
          <UiButton type="submit" variant="primary">
            {{ security.hasPassword ? 'Change password' : 'Set password' }}
          </UiButton>
        </div>
      </template>
    </UiForm>
  </UiSection>
</template>
