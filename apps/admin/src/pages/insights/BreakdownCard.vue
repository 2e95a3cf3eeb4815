<script setup lang="ts">
import { OTHER_CAMPAIGNS, type Insights } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { RouterLink } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { count } from '../../format/numbers';
import { UiButton, UiSection, UiTabs } from '../../ui';
import { percent, segmentLabel, SEGMENTS } from './words';

const FIRST_ROWS = 8;

const { insights } = defineProps<{ insights: Insights }>();
const { param, linkTo } = useUrlQuery();
const by = param('by');
const showsAll = ref(false);

const segment = computed(() => SEGMENTS.find(({ name }) => name === by.value) ?? SEGMENTS[0]);
const tabs = computed(() =>
  SEGMENTS.map(({ name, label }) => ({
    label,
    to: linkTo({ by: name }),
    current: name === segment.value.name,
  })),
);
const rows = computed(() => insights[segment.value.list]);
const hasBookings = computed(() => rows.value.some(({ booked }) => booked > 0));
</script>

<template>
  <UiSection class="card padded" title="Breakdown" description="Choose a row to see only its numbers.">
    <template #actions><UiTabs label="Break down by" :tabs pills /></template>
    <div class="scroller" role="region" aria-label="Breakdown, scrolling sideways" tabindex="0">
      <table class="numbers" :aria-label="`By ${segment.name}`">
        <thead>
          <tr>
            <th scope="col">{{ segment.label }}</th>
            <th scope="col">Views</th>
            <th scope="col">Starts</th>
            <th scope="col">Completions</th>
            <th scope="col">Completion rate</th>
            <th v-if="hasBookings" scope="col">Booked</th>
            <th scope="col">Delivered</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="row in showsAll ? rows : rows.slice(0, FIRST_ROWS)" :key="row.value">
            <th scope="row">
              <template v-if="row.value === OTHER_CAMPAIGNS">{{ segmentLabel(segment, row.value) }}</template>
              <RouterLink v-else :to="linkTo({ [segment.name]: row.value })" class="title-link">
                <bdi>{{ segmentLabel(segment, row.value) }}</bdi>
              </RouterLink>
            </th>
            <td>{{ count(row.views) }}</td>
            <td>{{ count(row.starts) }}</td>
            <td>{{ count(row.completions) }}</td>
            <td>{{ percent(row.visitCompletions, row.views) }}</td>
            <td v-if="hasBookings">{{ count(row.booked) }}</td>
            <td>{{ count(row.delivered) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
    <div v-if="rows.length > FIRST_ROWS">
      <UiButton small :aria-expanded="showsAll" @click="showsAll = !showsAll">
        {{ showsAll ? 'Show fewer' : `Show ${count(rows.length - FIRST_ROWS)} more` }}
      </UiButton>
    </div>
  </UiSection>
</template>

<style src="./numbers.css"></style>

<style scoped>
.scroller {
  overflow-x: auto;
}

tbody th {
  min-width: 120px;
  max-width: 320px;
  overflow-wrap: anywhere;
}
</style>
