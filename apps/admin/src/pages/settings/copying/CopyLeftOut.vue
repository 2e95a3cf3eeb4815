<script setup lang="ts">
import type { FormCopies } from '@waybill/contracts';
import { UiButton, UiDialog } from '../../../ui';
import CopyObstacles from './CopyObstacles.vue';

defineProps<{ forms: FormCopies[] }>();
defineEmits<{ close: [] }>();
</script>

<template>
  <UiDialog
    size="medium"
    title="Some destinations were not copied"
    description="Once the cause is mended, copy them again. Those that are there already are not doubled."
    persistent
    @close="$emit('close')"
  >
    <div class="stack">
      <div v-for="{ id, name, copies } in forms" :key="id" class="stack tight">
        <h3>{{ name }}</h3>
        <CopyObstacles :copies />
      </div>
    </div>
    <template #footer><UiButton variant="primary" @click="$emit('close')">Done</UiButton></template>
  </UiDialog>
</template>
