<script setup lang="ts">
import type { DestinationCopy } from '@waybill/contracts';
import { computed } from 'vue';
import { count } from '../../../format/numbers';
import { UiBadge, UiCheckbox } from '../../../ui';
import CopyObstacles from './CopyObstacles.vue';

const { copies } = defineProps<{
  form: { id: string; name: string };
  /** What a copy would do here. Undefined until that is known. */
  copies?: DestinationCopy[];
}>();
const chosenIds = defineModel<string[]>({ required: true });

const ready = computed(() => copies?.filter(({ status }) => status === 'ready').length);
const verdict = computed(() => {
  if (!copies || ready.value === undefined) return undefined;
  const isBlocked = copies.some(({ status }) => status === 'blocked');
  if (ready.value === copies.length) return { words: 'Fits', tone: 'success' } as const;
  if (ready.value > 0)
    return {
      words: `Gets ${count(ready.value)} of ${count(copies.length)}`,
      tone: isBlocked ? 'warning' : 'success',
    } as const;
  return isBlocked
    ? ({ words: 'Does not fit', tone: 'danger' } as const)
    : ({ words: 'Already there', tone: 'neutral' } as const);
});
</script>

<template>
  <li class="target">
    <div class="heading row">
      <div class="grow">
        <UiCheckbox v-if="ready === 0" :label="form.name" :model-value="false" disabled />
        <UiCheckbox v-else v-model="chosenIds" :label="form.name" :value="form.id" />
      </div>
      <UiBadge v-if="verdict" :tone="verdict.tone">{{ verdict.words }}</UiBadge>
    </div>
    <CopyObstacles v-if="copies" class="why" :copies />
  </li>
</template>

<style scoped>
.target {
  padding: var(--space-2) 0;
  border-top: 1px solid var(--border);
  overflow-wrap: anywhere;
}

.heading {
  align-items: start;
}

.target .why {
  margin: var(--space-1) 0 0 24px;
}
</style>
