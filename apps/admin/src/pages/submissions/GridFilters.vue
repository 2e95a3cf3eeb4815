<script setup lang="ts">
import { SlidersHorizontal } from '@lucide/vue';
import { DELIVERY_FILTERS, LONGEST_SEARCH } from '@waybill/contracts';
import { computed, ref, watch } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { IN_PROGRESS, STATES } from '../../deliveries/vocabulary';
import { UiButton, UiInput, UiSelect } from '../../ui';
import FilterChips from './FilterChips.vue';
import { useFilters } from './useFilters';

const PHASES = [
  { value: '', label: 'Any' },
  { value: 'complete', label: 'Complete' },
  { value: 'partial', label: 'Partial' },
];
const DELIVERIES = [
  { value: '', label: 'Any' },
  ...DELIVERY_FILTERS.map((value) => ({
    value,
    label: (value === 'pending' ? IN_PROGRESS : STATES[value]).word,
  })),
];

const search = defineModel<string>('search', { required: true });
const from = defineModel<string>('from', { required: true });
const to = defineModel<string>('to', { required: true });
const { param } = useUrlQuery();
const { spam, narrowed, cleared, wrongDays } = useFilters();
const phase = param('phase', ['cursor']);
const delivery = param('delivery', ['cursor']);

const inUse = computed(() => [phase, delivery, from, to].filter(({ value }) => value).length);
const unfolded = ref(false);
watch(wrongDays, (problem) => problem && (unfolded.value = true), { immediate: true });
</script>

<template>
  <div class="filters small" role="search">
    <div class="search">
      <UiInput
        v-model="search"
        type="search"
        label="Search"
        placeholder="Answers or an ID"
        :maxlength="LONGEST_SEARCH"
      />
    </div>
    <UiButton class="fold" :icon="SlidersHorizontal" :aria-expanded="unfolded" @click="unfolded = !unfolded">
      Filters{{ inUse ? ` (${inUse})` : '' }}
    </UiButton>
    <div class="others" :class="{ unfolded }">
      <UiSelect v-model="phase" label="Phase" :options="PHASES" />
      <UiSelect v-if="!spam" v-model="delivery" label="Delivery" :options="DELIVERIES" />
      <UiInput v-model="from" type="date" label="From" :error="wrongDays?.from" :max="to || '9999-12-31'" />
      <UiInput v-model="to" type="date" label="To" :min="from" max="9999-12-31" :error="wrongDays?.to" />
      <UiButton v-if="narrowed && !wrongDays" variant="ghost" :to="cleared">Clear</UiButton>
    </div>
    <FilterChips />
  </div>
</template>

<style scoped>
.filters,
.others {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: var(--space-2);

  > .button {
    align-self: end;
  }
}

.search {
  flex: 1 1 180px;
}

.others > div {
  width: 136px;
}

@media (width >= 720px) {
  .fold {
    display: none;
  }
}

@media (width < 720px) {
  .others {
    display: none;
    flex-basis: 100%;

    &.unfolded {
      display: flex;
    }

    > div {
      flex: 1 1 40%;
    }
  }
}
</style>
