<script setup lang="ts">
import { hasStatus } from '@waybill/api-client';
import type { SecondFactorKey } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { confirmSecondFactor } from '../../queries/account';
import { toast, UiCopyButton, UiFormDialog } from '../../ui';
import CodeInput from '../sign-in/CodeInput.vue';
import QrCode from './QrCode.vue';

const { factorKey } = defineProps<{ factorKey: SecondFactorKey }>();
const emit = defineEmits<{ confirmed: [recoveryCodes: string[]]; expired: [] }>();
const code = ref('');
const grouped = computed(() => factorKey.key.replace(/.{4}(?=.)/g, '$& '));

async function submit() {
  try {
    emit('confirmed', (await confirmSecondFactor(code.value)).recoveryCodes);
  } catch (error) {
    if (!hasStatus(error, 410)) throw error;
    toast('That set-up has expired. Start again, and scan the new code.', 'warning');
    emit('expired');
  }
}
</script>

<template>
  <UiFormDialog title="Add Waybill to your app" action="Turn on" :submit>
    <p class="muted">Scan this with an authenticator app or a password manager.</p>
    <QrCode :text="factorKey.uri" label="QR code of the key below" />
    <div class="stack tight">
      <span class="small muted">Or type this key into it:</span>
      <div class="row">
        <code class="key grow">{{ grouped }}</code>
        <UiCopyButton :text="factorKey.key" label="Copy key" />
      </div>
    </div>
    <CodeInput v-model="code" />
  </UiFormDialog>
</template>

<style scoped>
.key {
  overflow-wrap: normal;
  word-break: normal;
}
</style>
