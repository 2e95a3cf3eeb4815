<script setup lang="ts">
import type { DestinationCard } from '@waybill/contracts';
import { isPending } from '@waybill/domain';
import { computed, watch } from 'vue';
import { deliveryQuery } from '../../queries/deliveries';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiError, UiNotice } from '../../ui';
import { testVerdict } from './test-verdict';

const { deliveryId, card, noWorker } = defineProps<{
  deliveryId: string;
  card?: DestinationCard;
  noWorker: boolean;
}>();

const delivery = useApiQuery(() => deliveryQuery(deliveryId), {
  every: (data) => (!data || isPending(data.status)) && 600,
});
// The advice on a failed test changes when its connection works again.
watch(() => card?.reconnectNeeded, delivery.refetch);
const verdict = computed(() => testVerdict(delivery.data, { card, noWorker }));
</script>

<template>
  <UiError
    v-if="delivery.error"
    what="the test's result"
    :error="delivery.error"
    @retry="delivery.refetch()"
  />
  <UiNotice v-else role="status" :tone="verdict.tone" :title="verdict.title" :busy="verdict.busy">
    {{ verdict.text }}
    <template v-if="delivery.data && !isPending(delivery.data.status)" #actions>
      <UiButton small :to="{ query: { history: delivery.data.destinationId, delivery: deliveryId } }">
        View transcript
      </UiButton>
    </template>
  </UiNotice>
</template>
