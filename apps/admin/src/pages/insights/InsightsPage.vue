<script setup lang="ts">
import { CalendarX, ChartColumn } from '@lucide/vue';
import type { Insights } from '@waybill/contracts';
import { computed, shallowRef, watch } from 'vue';
import { insightsQuery } from '../../queries/insights';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiEmpty, UiLoaded, UiNotice } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import AnswerSummaries from './AnswerSummaries.vue';
import BreakdownCard from './BreakdownCard.vue';
import FunnelCard from './FunnelCard.vue';
import InsightFilters from './InsightFilters.vue';
import TrendCard from './TrendCard.vue';
import { PERIODS, useInsightFilters } from './useInsightFilters';

const { form } = useCurrentForm();
const { period, filter, today, wrongDays, gridLink } = useInsightFilters();
const loaded = useApiQuery(
  () => (wrongDays.value ? undefined : insightsQuery({ formId: form.value.id, filter: filter.value })),
  { every: (data) => (data?.counting ? 2000 : 15_000) },
);

// The charts stay while another filter loads, so that neither the page nor the focus jumps.
const latest = shallowRef<Insights>();
watch(
  () => loaded.data,
  (data) => (latest.value = data ?? latest.value),
);
const insights = computed(() => ({
  ...loaded,
  data: loaded.data ?? (loaded.error ? undefined : latest.value),
}));
const isNarrowed = computed(() => Object.values(filter.value).some(Boolean));
const whyEmpty = computed(() => {
  if (!form.value.published) return 'Publish the form and share it to see how it performs.';
  const { campaign, language, device } = filter.value;
  const days = PERIODS.find(({ value }) => value === period.value)?.days;
  if (days && !campaign && !language && !device)
    return `No visits or responses have come in the last ${days} days.`;
  return `No visits or responses ${isNarrowed.value ? 'match these days and filters' : 'have come so far'}.`;
});
</script>

<template>
  <div class="stack">
    <InsightFilters :insights="latest" />
    <UiNotice v-if="!form.countVisits" title="Visits are not being counted">
      Views, starts, steps and devices are left out. Responses and their answers are still summed up.
      <template #actions>
        <UiButton small :to="`/forms/${form.id}/settings`">Open settings</UiButton>
      </template>
    </UiNotice>
    <UiEmpty v-if="wrongDays" :icon="CalendarX" title="No days to show"
      >Change the dates, or choose another period.</UiEmpty
    >
    <UiLoaded v-else v-slot="{ data }" :query="insights" what="the insights">
      <UiNotice v-if="data.counting" busy role="status">
        More responses are still being counted, so these numbers will change.
      </UiNotice>
      <div v-if="data.days.length > 0" class="stack" :aria-busy="!loaded.data">
        <TrendCard :insights="data" :first="filter.from" :last="filter.to" :today />
        <FunnelCard :insights="data" />
        <BreakdownCard :insights="data" />
        <AnswerSummaries :insights="data" :grid-link />
      </div>
      <UiEmpty v-else-if="!data.counting" :icon="ChartColumn" title="Nothing to count yet">
        {{ whyEmpty }}
        <template v-if="form.published" #actions>
          <UiButton v-if="isNarrowed" :to="{ query: { period: 'all' } }">Show everything</UiButton>
          <UiButton :to="`/forms/${form.id}/share`">Share the form</UiButton>
        </template>
      </UiEmpty>
    </UiLoaded>
  </div>
</template>
