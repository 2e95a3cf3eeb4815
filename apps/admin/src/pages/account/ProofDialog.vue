<script setup lang="ts">
import type { AccountSecurity, Proof } from '@waybill/contracts';
import { ref, useSlots } from 'vue';
import { UiFormDialog } from '../../ui';
import { mustSignInAgain, proofOf } from './proof';
import ProofInput from './ProofInput.vue';

const { security, submit } = defineProps<{
  security: AccountSecurity;
  title: string;
  action: string;
  /** Says what will happen, above any other fields. */
  lead: string;
  submit: (proof: Proof) => Promise<unknown>;
}>();
const slots = useSlots();
const password = ref('');
const send = () => submit(proofOf(security, password.value));
</script>

<template>
  <UiFormDialog :title :action :submit="send" :not-ready="mustSignInAgain(security)">
    <p class="muted">{{ lead }}</p>
    <slot />
    <ProofInput v-model="password" :security :autofocus="!slots.default" />
  </UiFormDialog>
</template>
