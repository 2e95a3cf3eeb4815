<script setup lang="ts">
import { Inbox } from '@lucide/vue';
import type { DeliveryRow, StoredDestination } from '@waybill/contracts';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { kindOf } from '../../destinations/kinds';
import { deliveriesQuery } from '../../queries/deliveries';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiDialog, UiEmpty, UiLoaded } from '../../ui';
import HistoryRow from './HistoryRow.vue';

const LATEST = 25;

const { destination } = defineProps<{ destination: StoredDestination }>();
const openId = useUrlQuery().param('delivery');
const actionOf = ({ event }: DeliveryRow) =>
  destination.config ? kindOf(destination).action?.(destination.config, event) : undefined;
const rows = useApiQuery(
  () => deliveriesQuery({ formId: destination.formId, destinationId: destination.id, limit: LATEST }),
  { every: 3000 },
);
</script>

<template>
  <UiDialog
    size="large"
    :title="kindOf(destination).historyTitle"
    :description="`The latest ${LATEST} deliveries to ${destination.label}, newest first.`"
  >
    <UiLoaded v-slot="{ data }" :query="rows" what="the history">
      <ol v-if="data.items.length > 0" class="rows">
        <li v-for="row in data.items" :key="row.id">
          <HistoryRow
            :row
            :what="actionOf(row)"
            :open="openId === row.id"
            @toggle="openId = $event ? row.id : ''"
          />
        </li>
      </ol>
      <UiEmpty v-else :icon="Inbox" title="Nothing sent yet">
        Submit the form, or press “Send test”, and the delivery appears here.
      </UiEmpty>
    </UiLoaded>
    <template v-if="rows.data?.nextCursor" #footer>
      <UiButton :to="`/forms/${destination.formId}/activity?destination=${destination.id}`"
        >See all in Activity</UiButton
      >
    </template>
  </UiDialog>
</template>

<style scoped>
li {
  padding-block: var(--space-2);
  border-top: 1px solid var(--border);
}
</style>
