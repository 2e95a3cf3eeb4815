<script setup lang="ts">
import type { DeliveryRow, DestinationCard } from '@waybill/contracts';
import { isPending } from '@waybill/domain';
import { computed } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import DeliveryActions from '../../deliveries/DeliveryActions.vue';
import DeliveryBadge from '../../deliveries/DeliveryBadge.vue';
import RecipientSummary from '../../deliveries/RecipientSummary.vue';
import { errorTone, eventWords, remarkOn, WAITS } from '../../deliveries/vocabulary';
import { UiBadge, UiButton, UiTime } from '../../ui';
import { useCurrentForm } from '../form/current-form';

const { row } = defineProps<{ row: DeliveryRow; card?: DestinationCard }>();
const { form } = useCurrentForm();
const router = useRouter();
const { linkTo } = useUrlQuery();
const transcript = computed(() => linkTo({ delivery: row.id }));

function openUnlessInUse({ target }: MouseEvent) {
  const inUse = (target as Element).closest('a, button, time') || getSelection()?.toString();
  if (!inUse) void router.push(transcript.value);
}
</script>

<template>
  <tr @click="openUnlessInUse">
    <td class="event wide">
      <div class="row wrap">
        <RouterLink :to="transcript" class="title-link" aria-current-value="false">{{
          eventWords(row)
        }}</RouterLink>
        <UiBadge v-if="row.test">Test</UiBadge>
        <span class="muted">{{ [card?.label, card?.detail].filter(Boolean).join(' · ') }}</span>
      </div>
      <p v-if="remarkOn(row)" class="error" :data-tone="errorTone(row.status)">{{ remarkOn(row) }}</p>
      <RecipientSummary :recipients="row.recipients" />
    </td>
    <td>
      <DeliveryBadge :status="row.status" />
      <p v-if="isPending(row.status) && card?.paused" class="note muted">Held until resumed</p>
      <p v-else-if="row.waitsFor" class="note muted">{{ WAITS[row.waitsFor] }}</p>
      <p v-else-if="row.nextAttemptAt" class="note muted">
        {{ row.status === 'retrying' ? 'Next retry' : 'First attempt' }}
        <UiTime :at="row.nextAttemptAt" future />
      </p>
    </td>
    <td data-label="Attempts">{{ row.attempts }}</td>
    <td :data-label="row.lastHttpStatus ? 'HTTP' : undefined">{{ row.lastHttpStatus }}</td>
    <td class="muted"><UiTime :at="row.changedAt" /></td>
    <td class="actions">
      <div class="buttons row">
        <DeliveryActions :delivery="row" :off="card?.enabled === false" />
        <UiButton
          v-if="row.submissionId"
          small
          variant="ghost"
          :to="`/forms/${form.id}/submissions/${row.submissionId}`"
        >
          Open response
        </UiButton>
      </div>
    </td>
  </tr>
</template>

<style scoped>
tr {
  cursor: pointer;
}

.event {
  width: 100%;

  .row {
    row-gap: 0;
  }
}

.error {
  margin-top: 2px;
  color: var(--tone);
  font-size: var(--text-xs);
}

.note {
  font-size: var(--text-xs);
  white-space: nowrap;
}

.buttons {
  gap: 2px;
}
</style>
