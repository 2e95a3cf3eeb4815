<script setup lang="ts">
import { Inbox, SearchX } from '@lucide/vue';
import type { Activity } from '@waybill/contracts';
import { DELIVERY_STATES } from '@waybill/domain';
import { computed, useTemplateRef } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { STATES } from '../../deliveries/vocabulary';
import { deliveriesQuery, type DeliveriesFilter } from '../../queries/deliveries';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiEmpty, UiLoaded, UiSection, UiSelect, UiTable } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { LIVE_EVERY_MS } from './live';
import RecentDeliveryRow from './RecentDeliveryRow.vue';

const STATUS_OPTIONS = [
  { value: '', label: 'All statuses' },
  ...DELIVERY_STATES.map((value) => ({ value, label: STATES[value].word })),
];

const { activity } = defineProps<{ activity: Activity }>();
const { form } = useCurrentForm();
const { param, linkTo } = useUrlQuery();
const destinationId = param('destination', ['cursor']);
const status = param('status', ['cursor']);
const cursor = param('cursor');

const cards = computed(() => new Map(activity.destinations.map((card) => [card.id, card])));
const destinationOptions = computed(() => [
  { value: '', label: 'All destinations' },
  ...activity.destinations.map(({ id, label, detail }) => ({
    value: id,
    label: detail ? `${label} · ${detail}` : label,
  })),
]);

// The latest rows come with the cards; any other view is a request of its own.
const narrowed = computed(() => Boolean(destinationId.value || status.value || cursor.value));
const listed = useApiQuery(
  () =>
    narrowed.value
      ? deliveriesQuery({
          formId: form.value.id,
          destinationId: destinationId.value,
          // A link may hold any text here. The server refuses a wrong one, and says why.
          status: status.value as DeliveriesFilter['status'],
          cursor: cursor.value,
        })
      : undefined,
  { every: LIVE_EVERY_MS },
);
const rows = computed(() =>
  narrowed.value ? listed : { ...listed, data: { items: activity.recent, nextCursor: activity.nextCursor } },
);

const section = useTemplateRef('section');
function turnTo(page: string) {
  cursor.value = page;
  (section.value?.$el as HTMLElement).scrollIntoView();
}
</script>

<template>
  <UiSection ref="section" :class="{ narrowed }" title="Recent deliveries">
    <template v-if="narrowed || activity.recent.length > 0" #actions>
      <div class="filters small">
        <UiSelect v-model="destinationId" label="Destination" :options="destinationOptions" hide-label />
        <UiSelect v-model="status" label="Status" :options="STATUS_OPTIONS" hide-label />
      </div>
    </template>
    <UiLoaded v-slot="{ data }" :query="rows" what="the deliveries">
      <UiTable
        v-if="data.items.length > 0"
        label="Recent deliveries"
        :columns="['Event', 'Status', 'Attempts', 'HTTP', 'Time', 'Actions']"
      >
        <RecentDeliveryRow
          v-for="row in data.items"
          :key="row.id"
          :row
          :card="cards.get(row.destinationId)"
        />
        <template v-if="data.nextCursor || cursor" #footer>
          <p class="grow">
            {{ cursor ? 'These are older deliveries.' : `Only the latest ${data.items.length} are shown.` }}
          </p>
          <UiButton v-if="cursor" small @click="turnTo('')">Show latest</UiButton>
          <UiButton v-if="data.nextCursor" small @click="turnTo(data.nextCursor)">Show older</UiButton>
        </template>
      </UiTable>
      <UiEmpty v-else-if="narrowed" :icon="SearchX" title="No deliveries match">
        Try another destination or status.
        <template #actions>
          <UiButton :to="linkTo({ destination: '', status: '', cursor: '' })">Clear filters</UiButton>
        </template>
      </UiEmpty>
      <UiEmpty v-else :icon="Inbox" title="No deliveries yet">
        Submit the form, or press “Send test” in Settings, and the delivery appears here.
      </UiEmpty>
    </UiLoaded>
  </UiSection>
</template>

<style scoped>
/* A shorter list, or one that is loading, must not make the page jump under the filters. */
.narrowed {
  min-height: calc(100dvh - 96px);
}

.filters {
  display: grid;
  grid-template-columns: minmax(0, 1.2fr) minmax(0, 1fr);
  gap: var(--space-2);
  width: min(360px, 100%);
}
</style>
