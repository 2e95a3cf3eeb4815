<script setup lang="ts">
import { BellOff } from '@lucide/vue';
import { alertPath, type AlertReason } from '@waybill/domain';
import { RouterLink } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { alertsQuery } from '../../queries/alerts';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiEmpty, UiLoaded, UiSection, UiTable, UiTime } from '../../ui';
import MessageState from './MessageState.vue';

const REASONS: Record<AlertReason, string> = {
  failed: 'Deliveries failed',
  stalled: 'Stalled',
  reconnect: 'Reconnect needed',
};

const cursor = useUrlQuery().param('cursor');
const alerts = useApiQuery(() => alertsQuery(cursor.value), { every: 5000 });
</script>

<template>
  <UiSection title="Recent alerts" description="Kept for 90 days. An alert never contains answers.">
    <UiLoaded v-slot="{ data }" :query="alerts" what="the alerts">
      <UiEmpty v-if="data.items.length === 0 && !cursor" :icon="BellOff" title="No alerts">
        Nothing has needed your attention. Send a test above to be sure that an alert would reach you.
      </UiEmpty>
      <UiTable v-else label="Recent alerts" :columns="['Destination', 'Reason', 'Raised', 'Message']">
        <tr v-for="alert in data.items" :key="alert.id">
          <td class="wide">
            <RouterLink :to="alertPath(alert.reason, alert.formId, alert.destinationId)" class="title-link">{{
              alert.label
            }}</RouterLink>
            <div class="muted">{{ alert.formName }}</div>
          </td>
          <td class="whole">{{ REASONS[alert.reason] }}</td>
          <td class="whole muted"><UiTime :at="alert.raisedAt" /></td>
          <td class="wide">
            <div class="stack tight">
              <MessageState v-for="message in alert.messages" :key="message.route" :message />
              <p v-if="alert.arrived" class="arrived">Its deliveries have all arrived since.</p>
            </div>
          </td>
        </tr>
        <template v-if="cursor || data.nextCursor" #footer>
          <UiButton v-if="cursor" small @click="cursor = ''">Newest</UiButton>
          <UiButton v-if="data.nextCursor" small @click="cursor = data.nextCursor">Older alerts</UiButton>
        </template>
      </UiTable>
    </UiLoaded>
  </UiSection>
</template>

<style scoped>
.whole {
  white-space: nowrap;
}

.arrived {
  color: var(--success);
}
</style>
