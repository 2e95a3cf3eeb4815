<script setup lang="ts">
import { MASK } from '@waybill/contracts';
import { UiInput } from '../ui';

const { check } = defineProps<{ label: string; check?: () => string | undefined }>();
const secret = defineModel<string>({ required: true });

/** What is typed or pasted then replaces the mask, and is not added to it. */
function selectMask({ target }: Event) {
  if (secret.value === MASK) (target as HTMLInputElement).select();
}

function checkWhole() {
  return secret.value !== MASK && secret.value.includes(MASK)
    ? 'The stars only stand for the stored value. Enter all of it again.'
    : check?.();
}
</script>

<template>
  <UiInput
    v-model="secret"
    :label
    :check="checkWhole"
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    @focus="selectMask"
    @click="selectMask"
  />
</template>
