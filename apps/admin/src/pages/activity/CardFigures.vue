<script setup lang="ts">
import type { DestinationCard } from '@waybill/contracts';
import { count } from '../../format/numbers';
import { UiTime } from '../../ui';

defineProps<{ card: DestinationCard }>();
</script>

<template>
  <ul class="figures small muted">
    <li v-if="card.failedCount > 0" data-tone="danger">
      <p><strong>{{ count(card.failedCount) }}</strong> undelivered</p>
      <p v-if="card.backlogSince">Backlog began <UiTime :at="card.backlogSince" /></p>
    </li>
    <li v-if="card.waitingCount > 0" data-tone="warning">
      <p><strong>{{ count(card.waitingCount) }}</strong> waiting</p>
      <p v-if="card.paused">Held until resumed</p>
      <p v-else-if="card.nextAttemptAt">Next attempt <UiTime :at="card.nextAttemptAt" future /></p>
    </li>
    <li>
      <p><strong>{{ count(card.deliveredCount) }}</strong> delivered</p>
      <p v-if="card.lastSuccessAt">Latest success <UiTime :at="card.lastSuccessAt" /></p>
      <p v-else-if="card.recipients?.some(({ status }) => status === 'delivered')">Some recipients reached</p>
      <p v-else>No success yet</p>
    </li>
    <li v-if="card.excludedCount > 0">
      <p><strong>{{ count(card.excludedCount) }}</strong> excluded</p>
      <p>Did not meet its condition</p>
    </li>
    <li v-if="card.skippedCount > 0" class="skipped">
      <p><strong>{{ count(card.skippedCount) }}</strong> skipped</p>
      <p>{{ card.lastSkipReason }}</p>
    </li>
  </ul>
</template>

<style scoped src="./figures.css"></style>
<style scoped>
.skipped {
  flex: 1 1 160px;
  grid-column: 1 / -1;
  min-width: 0;
}
</style>
