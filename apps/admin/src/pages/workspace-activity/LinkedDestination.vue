<script setup lang="ts">
import type { TroubleGroup, WorkspaceCard } from '@waybill/contracts';
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import { UiNotice, UiTime } from '../../ui';

// For the destination that an alert's link names, when it has no group to show.
const { card, groups } = defineProps<{ card: WorkspaceCard | null; groups: TroubleGroup[] }>();

// One destination stands for a whole group in a link, so its recovery says nothing of the others.
const look = computed(() => {
  if (!card?.enabled)
    return { tone: 'neutral', title: 'The destination in your link is turned off' } as const;
  return groups.some(({ cause }) => cause !== 'paused')
    ? ({ tone: 'neutral', title: 'The destination in your link is well again, but others are not' } as const)
    : ({ tone: 'success', title: 'The trouble in your link is over' } as const);
});
</script>

<template>
  <UiNotice v-if="!card" title="The destination in your link was not found">
    It may have been removed, or belong to a form that you cannot open. Or the link may be incomplete.
  </UiNotice>
  <UiNotice v-else-if="!card.enabled || (!card.groupId && card.failedCount === 0)" v-bind="look">
    <RouterLink :to="`/forms/${card.form.id}/activity#${card.id}`">{{ card.label }}</RouterLink>
    in {{ card.form.name }}
    <template v-if="card.lastSuccessAt">had its latest success <UiTime :at="card.lastSuccessAt" />.</template>
    <template v-else>has had no success yet.</template>
  </UiNotice>
</template>
