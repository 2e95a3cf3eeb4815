<script setup lang="ts">
import type { DestinationCard } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { count } from '../../format/numbers';
import { calendarDate } from '../../format/time';

const { days } = defineProps<{ days: DestinationCard['days'] }>();

const tallest = computed(() => Math.max(1, ...days.map(({ delivered, failed }) => delivered + failed)));
const pointedAt = ref<string>();

const caption = computed(() => {
  const shown = days.filter(({ day }) => !pointedAt.value || day === pointedAt.value);
  const total = (key: 'delivered' | 'failed') => count(shown.reduce((sum, day) => sum + day[key], 0));
  return {
    period: pointedAt.value ? calendarDate(pointedAt.value) : `${days.length} days`,
    delivered: total('delivered'),
    failed: total('failed'),
  };
});
</script>

<template>
  <figure class="stack tight">
    <div class="bars" aria-hidden="true" @pointerleave="pointedAt = undefined">
      <div v-for="{ day, delivered, failed } in days" :key="day" class="day" @pointerenter="pointedAt = day">
        <i v-if="failed" class="failed" :style="{ height: `${(100 * failed) / tallest}%` }" />
        <i v-if="delivered" class="delivered" :style="{ height: `${(100 * delivered) / tallest}%` }" />
        <i v-if="!failed && !delivered" />
      </div>
    </div>
    <figcaption class="row muted">
      <span class="grow">{{ caption.period }}</span>
      <span><i class="key delivered" />Delivered {{ caption.delivered }}</span>
      <span><i class="key failed" />Failed {{ caption.failed }}</span>
    </figcaption>
  </figure>
</template>

<style scoped>
.bars {
  display: flex;
  height: var(--chart-height, 36px);
}

.day {
  display: flex;
  flex: 1;
  flex-direction: column;
  justify-content: flex-end;
  gap: 1px;
  padding-inline: 1px;

  &:hover {
    background: var(--surface-hover);
  }
}

i {
  /* One failure among thousands still shows. */
  min-height: 3px;
  border-radius: 2px;
  background: var(--border);
}

.delivered {
  background: color-mix(in srgb, var(--accent-solid) 65%, var(--surface));
}

.failed {
  background: var(--danger-solid);
}

figcaption {
  font-size: var(--text-xs);
  white-space: nowrap;
}

.key {
  display: inline-block;
  width: 7px;
  height: 7px;
  margin-right: var(--space-1);
}
</style>
