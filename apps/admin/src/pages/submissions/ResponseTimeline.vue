<script setup lang="ts">
import type { DestinationName, SubmissionDetail } from '@waybill/contracts';
import { computed } from 'vue';
import NotQueuedEntry from './NotQueuedEntry.vue';
import TimelineEntry from './TimelineEntry.vue';

const { response, destinations } = defineProps<{
  response: SubmissionDetail;
  destinations: DestinationName[];
}>();

const named = (id: string) => destinations.find((destination) => destination.id === id);
const purged = computed(() =>
  response.destinations
    .filter(({ destinationId }) => !response.deliveries.some((row) => row.destinationId === destinationId))
    .flatMap(({ destinationId }) => named(destinationId)?.label ?? []),
);
</script>

<template>
  <section class="stack tight">
    <h3>Deliveries</h3>
    <ol v-if="response.deliveries.length > 0" class="timeline" aria-label="Deliveries, oldest first">
      <li v-for="row in response.deliveries" :key="row.id">
        <TimelineEntry :row :destination="named(row.destinationId)" />
      </li>
    </ol>
    <ul v-if="response.notQueued.length > 0" class="timeline" aria-label="Destinations that left it out">
      <li v-for="entry in response.notQueued" :key="entry.destinationId">
        <NotQueuedEntry :entry :label="named(entry.destinationId)?.label ?? 'a destination'" />
      </li>
    </ul>
    <p v-if="purged.length > 0" class="small muted">
      Delivered to {{ purged.join(', ') }}. The transcripts are past the retention period.
    </p>
    <p v-else-if="response.deliveries.length + response.notQueued.length === 0" class="small muted">
      None on record. A destination gets a response if it is on when the response arrives, and its trigger and
      condition match.
    </p>
  </section>
</template>

<style scoped>
.timeline {
  border: 1px solid var(--border);
  border-radius: var(--radius);
}

li {
  padding: var(--space-2) var(--space-3);

  + li {
    border-top: 1px solid var(--border);
  }
}
</style>
