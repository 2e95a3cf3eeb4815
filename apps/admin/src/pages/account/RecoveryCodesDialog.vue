<script setup lang="ts">
import { Download } from '@lucide/vue';
import { useObjectUrl } from '@vueuse/core';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiCopyButton, UiNotice } from '../../ui';
import ShownOnceDialog from '../workspace/ShownOnceDialog.vue';

const { codes } = defineProps<{ codes: string[] }>();
const signIn = useSignIn();
const heading = `Recovery codes of ${signIn.user?.email} at ${signIn.publicUrl}. Each works once.`;
const file = useObjectUrl(new Blob([[heading, '', ...codes, ''].join('\n')], { type: 'text/plain' }));
</script>

<template>
  <ShownOnceDialog
    title="Save your recovery codes"
    description="If you lose your phone, each of these takes the place of a code once."
  >
    <ul class="codes" aria-label="Recovery codes">
      <li v-for="code in codes" :key="code"><code>{{ code }}</code></li>
    </ul>
    <div class="row wrap">
      <UiCopyButton :text="codes.join('\n')" label="Copy codes" />
      <UiButton small :icon="Download" :href="file" download="waybill-recovery-codes.txt">Download</UiButton>
    </div>
    <UiNotice tone="warning">Keep them away from your phone. They are shown only now.</UiNotice>
  </ShownOnceDialog>
</template>

<style scoped>
.codes {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(180px, 1fr));
  gap: var(--space-2) var(--space-4);
  margin: 0;
  padding: var(--space-4);
  border-radius: var(--radius);
  background: var(--surface-sunken);
  list-style: none;
  text-align: center;
}
</style>
