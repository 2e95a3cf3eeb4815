<script setup lang="ts">
import { hasStatus } from '@waybill/api-client';
import type { SignedIn } from '@waybill/contracts';
import { nextTick, onMounted, ref, useTemplateRef } from 'vue';
import { api } from '../../api/client';
import { toast, UiButton, UiForm, UiNotice } from '../../ui';
import CodeInput from './CodeInput.vue';

const { done } = defineProps<{
  /** As the `submit` of a `UiForm`. */
  done: (signedIn: SignedIn) => Promise<unknown>;
}>();
defineEmits<{ restart: [] }>();

const code = ref('');
const recovery = ref(false);
const expired = ref(false);
const root = useTemplateRef('root');

const focus = () => root.value?.querySelector<HTMLElement>('input, button')?.focus();
onMounted(focus);

async function switchKind() {
  recovery.value = !recovery.value;
  code.value = '';
  await nextTick(focus);
}

/** Recovery codes run out, and the phone may be gone. */
async function warnOfCodesLeft() {
  const { secondFactor } = await api.get('/api/v1/account/security');
  toast(
    `Recovery codes left: ${secondFactor?.recoveryCodesLeft}. Change your app or make more under Account.`,
    'warning',
  );
}

async function submit() {
  const signedIn = await api
    .post('/api/v1/session/code', { body: { code: code.value } })
    .catch((error: unknown) => {
      if (!hasStatus(error, 410)) throw error;
    });
  // Either field takes either kind, and an app's code has no more than six characters that count.
  if (signedIn && code.value.replace(/\W/g, '').length > 6) warnOfCodesLeft().catch(() => undefined);
  if (signedIn) return done(signedIn);
  expired.value = true;
  return nextTick(focus);
}
</script>

<template>
  <div ref="root" class="stack">
    <template v-if="expired">
      <UiNotice tone="warning" role="alert" title="This sign-in has expired">
        The code has to follow within 10 minutes.
      </UiNotice>
      <UiButton variant="primary" @click="$emit('restart')">Start again</UiButton>
    </template>
    <UiForm v-else :key="String(recovery)" :submit>
      <p v-if="recovery" class="muted">
        Enter one of the codes that you saved. Each works once. If you have none left, ask whoever runs this
        Waybill to let you back in.
      </p>
      <p v-else class="muted">Enter the 6 digits that your authenticator app shows for Waybill.</p>
      <CodeInput v-model="code" :recovery />
      <UiButton type="submit" variant="primary">Continue</UiButton>
      <UiButton variant="ghost" @click="switchKind">
        {{ recovery ? 'Use your app' : 'Use a recovery code' }}
      </UiButton>
    </UiForm>
  </div>
</template>
