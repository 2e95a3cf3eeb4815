<script setup lang="ts">
import { UiInput } from '../../ui';

defineProps<{ recovery?: boolean }>();
const model = defineModel<string>({ required: true });
</script>

<template>
  <UiInput
    v-model="model"
    name="code"
    :label="recovery ? 'Recovery code' : 'Code from your app'"
    :inputmode="recovery ? 'text' : 'numeric'"
    :autocomplete="recovery ? 'off' : 'one-time-code'"
    autocapitalize="none"
    spellcheck="false"
  />
</template>
