<script setup lang="ts">
import { X } from '@lucide/vue';
import type { ActivitySummary } from '@waybill/contracts';
import { computed, onMounted, useTemplateRef, watch } from 'vue';
import { UiButton, UiError, UiNotice } from '../../ui';
import { wordsAtEnd, wordsWhileRunning } from './repair-words';
import type { Repair } from './useRepair';

const { repair, summary, isCurrent } = defineProps<{
  repair: Repair;
  summary: ActivitySummary;
  /** False while the summary cannot be loaded, when it may not tell of a good end. */
  isCurrent: boolean;
}>();

const progress = computed(() => repair.progress.data);
const end = computed(() =>
  progress.value && !repair.running
    ? wordsAtEnd(progress.value, summary.groups.filter(repair.concerns))
    : undefined,
);
const words = computed(() => {
  if (progress.value && repair.running) return wordsWhileRunning(progress.value);
  return isCurrent ? end.value : undefined;
});
// Trouble that begins after a good end is not this repair's.
watch(
  () => end.value?.tone,
  (tone, before) => before === 'success' && tone && repair.forget(),
);

// The button that began it may be far below, and leaves with its group.
const panel = useTemplateRef('panel');
const reveal = () => repair.asked > 0 && panel.value?.scrollIntoView({ block: 'center' });
onMounted(reveal);
watch(() => repair.asked, reveal);
</script>

<template>
  <section ref="panel" aria-label="Repair">
    <UiError
      v-if="repair.progress.error"
      what="the repair's progress"
      :error="repair.progress.error"
      @retry="repair.progress.refetch()"
    />
    <UiNotice v-else-if="progress && words" class="panel" :tone="words.tone" :busy="repair.running">
      <!-- Only the title is announced, since the numbers change every second. -->
      <strong role="status">{{ words.title }}</strong>
      <p>{{ words.text }}</p>
      <progress
        v-if="repair.running"
        :value="progress.total - progress.remaining - progress.paused"
        :max="progress.total"
        aria-label="Deliveries sent"
      />
      <UiButton v-else class="close" small variant="ghost" :icon="X" label="Hide" @click="repair.forget()" />
    </UiNotice>
  </section>
</template>

<style scoped>
section .panel {
  position: relative;
  padding: var(--space-3) var(--space-4);
  border-radius: var(--radius-large);

  &:has(.close) {
    padding-right: 48px;
  }
}

strong {
  font-size: var(--text-md);
}

progress {
  display: block;
  width: 100%;
  margin-top: var(--space-1);
  accent-color: var(--accent-solid);
}

.close {
  position: absolute;
  top: var(--space-2);
  right: var(--space-2);
}
</style>
