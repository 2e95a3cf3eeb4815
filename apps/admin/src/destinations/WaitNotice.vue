<script setup lang="ts">
import type { DestinationCard } from '@waybill/contracts';
import { deliveries } from '../format/numbers';
import { UiNotice } from '../ui';

// Why deliveries wait when nothing is wrong with them.
defineProps<{ card: DestinationCard }>();
</script>

<template>
  <template v-if="card.enabled && !card.paused && card.waitingCount > 0">
    <UiNotice v-if="card.throttledUntil">
      The rate limit has been reached. The rest go as it allows, and waiting uses up no attempts.
    </UiNotice>
    <UiNotice v-else-if="card.ordered && card.waitingCount > 1">
      It sends in order, so the oldest delivery holds back the other
      {{ card.waitingCount > 2 ? deliveries(card.waitingCount - 1) : 'one' }}
      until it arrives or fails for good.
    </UiNotice>
  </template>
</template>
