<script setup lang="ts">
import { CircleSlash, History, Pause, Play, RotateCw } from '@lucide/vue';
import type { DestinationCard } from '@waybill/contracts';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { dismiss, retryNow } from '../../deliveries/repair';
import { UiButton } from '../../ui';
import PastResponsesDialog from './PastResponsesDialog.vue';

const { card, refresh } = defineProps<{ card: DestinationCard; refresh: () => Promise<void> }>();
const backfillId = useUrlQuery().param('past');

const retry = useAction(() => retryNow(`/destinations/${card.id}`).finally(refresh));
const dismissAll = useAction(() => dismiss(`/destinations/${card.id}`, card.failedCount).finally(refresh));
const setPaused = useAction(async (paused: boolean) => {
  await api.patch(`/destinations/${card.id}`, { paused });
  await refresh();
  return paused ? `Paused ${card.label}` : `Resumed ${card.label}`;
});
</script>

<template>
  <div v-if="card.enabled || card.failedCount > 0" class="row wrap">
    <UiButton
      v-if="card.enabled && card.failedCount + card.waitingCount > 0"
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
    <template v-if="card.enabled">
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
      <PastResponsesDialog v-if="backfillId === card.id" :card @queued="refresh" @close="backfillId = ''" />
    </template>
  </div>
</template>
