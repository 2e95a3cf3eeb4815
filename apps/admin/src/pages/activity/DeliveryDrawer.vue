<script setup lang="ts">
import type { DestinationCard } from '@waybill/contracts';
import { isPending } from '@waybill/domain';
import { computed } from 'vue';
import DeliveryActions from '../../deliveries/DeliveryActions.vue';
import DeliveryBadge from '../../deliveries/DeliveryBadge.vue';
import DeliveryTranscript from '../../deliveries/DeliveryTranscript.vue';
import { eventWords, WAITS } from '../../deliveries/vocabulary';
import { deliveryQuery } from '../../queries/deliveries';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiBadge, UiButton, UiDialog, UiLoaded, UiTime } from '../../ui';
import { LIVE_EVERY_MS } from './live';

const { deliveryId, cards } = defineProps<{ deliveryId: string; cards: DestinationCard[] }>();

// A transcript can be large, so a finished one is checked less often.
const delivery = useApiQuery(() => deliveryQuery(deliveryId), {
  every: (data) => (data && isPending(data.status) ? LIVE_EVERY_MS : 15_000),
});
const card = computed(() => cards.find(({ id }) => id === delivery.data?.destinationId));
</script>

<template>
  <UiDialog size="drawer" :title="delivery.data ? `Delivery to ${delivery.data.label}` : 'Delivery'">
    <div class="stack">
      <UiLoaded v-slot="{ data }" :query="delivery" what="the delivery">
        <dl class="small">
          <dt>Status</dt>
          <dd class="row"><DeliveryBadge :status="data.status" /><UiBadge v-if="data.test">Test</UiBadge></dd>
          <dt>Event</dt>
          <dd>{{ eventWords(data) }}</dd>
          <dt>Queued</dt>
          <dd><UiTime :at="data.queuedAt" /></dd>
          <template v-if="isPending(data.status) && (data.nextAttemptAt || data.waitsFor)">
            <dt>Next attempt</dt>
            <dd v-if="card?.paused">Held until resumed</dd>
            <dd v-else-if="data.waitsFor">{{ WAITS[data.waitsFor] }}</dd>
            <dd v-else-if="data.nextAttemptAt"><UiTime :at="data.nextAttemptAt" future /></dd>
          </template>
          <template v-if="data.key">
            <dt>Key</dt>
            <dd class="mono">{{ data.key }}</dd>
          </template>
        </dl>
        <DeliveryTranscript :delivery="data" />
      </UiLoaded>
    </div>
    <template v-if="delivery.data?.submissionId" #footer>
      <DeliveryActions :delivery="delivery.data" :off="card?.enabled === false" />
      <UiButton small :to="`/forms/${delivery.data.formId}/submissions/${delivery.data.submissionId}`">
        Open response
      </UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: baseline;
  gap: var(--space-2) var(--space-5);
}

dt {
  color: var(--text-muted);
}
</style>
