<script setup lang="ts">
import { OTHER_CAMPAIGNS, type Insights } from '@waybill/contracts';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { UiButton, UiInput, UiSelect } from '../../ui';
import { useTypedFilters } from '../submissions/useTypedFilters';
import { PERIODS, useInsightFilters } from './useInsightFilters';
import { segmentLabel, SEGMENTS } from './words';

const { insights } = defineProps<{ insights?: Insights }>();
const router = useRouter();
const { linkTo } = useUrlQuery();
const { period, filter, today, wrongDays } = useInsightFilters();
const typed = useTypedFilters();

function choosePeriod(chosen = '') {
  const days = chosen === 'custom' ? { from: filter.value.from, to: today.value } : { from: '', to: '' };
  void router.push(linkTo({ period: chosen, ...days }));
}

const selects = computed(() =>
  SEGMENTS.map((segment) => {
    const chosen = filter.value[segment.name] ?? '';
    const listed = insights?.[segment.list]
      .map(({ value }) => value)
      .filter((value) => value !== OTHER_CAMPAIGNS);
    const values = [...new Set([...(listed ?? []), chosen])].filter(Boolean);
    const options = values.map((value) => ({ value, label: segmentLabel(segment, value) }));
    return { ...segment, chosen, options: [{ value: '', label: 'All' }, ...options] };
  }),
);
</script>

<template>
  <div class="filters small" role="search" aria-label="Filters">
    <UiSelect :model-value="period" label="Period" :options="PERIODS" @update:model-value="choosePeriod" />
    <template v-if="period === 'custom'">
      <UiInput
        v-model="typed.from"
        type="date"
        label="From"
        :error="wrongDays?.from"
        :max="typed.to || '9999-12-31'"
      />
      <UiInput
        v-model="typed.to"
        type="date"
        label="To"
        :min="typed.from"
        max="9999-12-31"
        :error="wrongDays?.to"
      />
    </template>
    <UiSelect
      v-for="{ name, label, chosen, options } in selects"
      :key="name"
      :model-value="chosen"
      :label
      :options
      @update:model-value="router.push(linkTo({ [name]: $event }))"
    />
    <UiButton
      v-if="selects.some(({ chosen }) => chosen)"
      variant="ghost"
      :to="linkTo({ campaign: '', language: '', device: '' })"
    >
      Clear
    </UiButton>
  </div>
</template>

<style scoped>
.filters {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: var(--space-2);

  > div {
    width: 156px;

    @media (width < 720px) {
      flex: 1 1 40%;
    }
  }

  > .button {
    align-self: end;
  }
}
</style>
