<script setup lang="ts">
import { CircleSlash, History, Pause, Play, RotateCw } from '@lucide/vue';
import type { DestinationCard } from '@waybill/contracts';
import { useAction } from '../../composables/useAction';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { dismiss, retryNow } from '../../deliveries/repair';
import { updateDestination } from '../../queries/destinations';
import { UiButton } from '../../ui';
import PastResponsesDialog from './PastResponsesDialog.vue';

const { card } = defineProps<{ card: DestinationCard }>();
const backfillId = useUrlQuery().param('past');

const retry = useAction(() => retryNow({ of: 'destinations', id: card.id }));
const dismissAll = useAction(() => dismiss({ of: 'destinations', id: card.id }, card.failedCount));
const setPaused = useAction(async (paused: boolean) => {
  await updateDestination(card.id, { paused });
  return paused ? `Paused ${card.label}` : `Resumed ${card.label}`;
});
</script>

<template>
  <div v-if="card.enabled || card.failedCount > 0" class="row wrap">
    <UiButton
      v-if="card.enabled && !card.lacksSecrets && card.failedCount + card.waitingCount > 0"
      small
      variant="primary"
      :icon="RotateCw"
      :busy="retry.busy"
      @click="retry.run()"
    >
      Retry now
    </UiButton>
    <UiButton
      v-if="card.failedCount > 0"
      small
      :icon="CircleSlash"
      :busy="dismissAll.busy"
      @click="dismissAll.run()"
    >
      Dismiss
    </UiButton>
    <template v-if="card.enabled && !card.lacksSecrets">
      <UiButton
        small
        :icon="card.paused ? Play : Pause"
        :busy="setPaused.busy"
        @click="setPaused.run(!card.paused)"
      >
        {{ card.paused ? 'Resume' : 'Pause' }}
      </UiButton>
      <UiButton
        small
        :icon="History"
        :busy="card.repair?.action === 'backfill'"
        @click="backfillId = card.id"
      >
        Send past responses
      </UiButton>
      <PastResponsesDialog v-if="backfillId === card.id" :card @close="backfillId = ''" />
    </template>
  </div>
</template>
