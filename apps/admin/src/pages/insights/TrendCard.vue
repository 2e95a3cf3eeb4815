<script setup lang="ts">
import type { Insights } from '@waybill/contracts';
import { computed } from 'vue';
import { count } from '../../format/numbers';
import { barsOf } from './trend';
import TrendChart from './TrendChart.vue';
import { percent } from './words';

const { insights, first, last, today } = defineProps<{
  insights: Insights;
  first?: string;
  last?: string;
  today: string;
}>();

const bars = computed(() => {
  const { days } = insights;
  const latest = days.at(-1)?.day ?? today;
  return barsOf(days, first || (days[0]?.day ?? today), last || (latest > today ? latest : today));
});

const figures = computed(() => {
  const { views, starts, completions, visitCompletions, responses, delivered } = insights;
  return [
    { label: 'Views', value: count(views) },
    { label: 'Starts', value: count(starts), note: views > 0 && `${percent(starts, views)} of views` },
    {
      label: 'Completions',
      value: count(completions),
      note: responses > completions && `and ${count(responses - completions)} partial`,
    },
    {
      label: 'Completion rate',
      value: percent(visitCompletions, views),
      note:
        views > 0
          ? `${count(visitCompletions)} from ${count(views)} ${views === 1 ? 'view' : 'views'}`
          : 'No views counted',
    },
    {
      label: 'Delivered',
      value: count(delivered),
      note: completions > 0 && `${percent(delivered, completions)} of completions`,
    },
  ];
});
</script>

<template>
  <section class="card padded stack" aria-label="Totals">
    <dl>
      <div v-for="{ label, value, note } in figures" :key="label">
        <dt class="muted small">{{ label }}</dt>
        <dd class="value">{{ value }}</dd>
        <dd v-if="note" class="note muted">{{ note }}</dd>
      </div>
    </dl>
    <TrendChart :bars :time-zone="insights.timeZone" />
  </section>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(130px, 1fr));
  gap: var(--space-3);
}

.value {
  font-size: 1.75rem;
  font-weight: 600;
  line-height: 1.25;
  letter-spacing: -0.02em;

  @media (width < 720px) {
    font-size: var(--text-xl);
  }
}

.note {
  font-size: var(--text-xs);
}
</style>
