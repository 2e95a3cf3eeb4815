<script setup lang="ts">
import type { WorkspaceCard } from '@waybill/contracts';
import { RouterLink } from 'vue-router';
import { UiNotice, UiTime } from '../../ui';

// For the destination that an alert's link names, when it has no group to show.
defineProps<{ card: WorkspaceCard | null }>();
</script>

<template>
  <UiNotice v-if="!card" title="The destination in your link was not found">
    It may have been removed, or the link may be incomplete.
  </UiNotice>
  <UiNotice
    v-else-if="!card.enabled || (!card.groupId && card.failedCount === 0)"
    :tone="card.enabled ? 'success' : 'neutral'"
    :title="card.enabled ? 'The trouble in your link is over' : 'The destination in your link is turned off'"
  >
    <RouterLink :to="`/forms/${card.form.id}/activity#${card.id}`">{{ card.label }}</RouterLink>
    in {{ card.form.name }}
    <template v-if="card.lastSuccessAt">had its latest success <UiTime :at="card.lastSuccessAt" />.</template>
    <template v-else>has had no success yet.</template>
  </UiNotice>
</template>
