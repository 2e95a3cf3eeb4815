<script setup lang="ts">
import type { WorkspaceCard } from '@waybill/contracts';
import { RouterLink } from 'vue-router';
import HealthBadge from '../../deliveries/HealthBadge.vue';
import DestinationFlags from '../../destinations/DestinationFlags.vue';
import { kindOf } from '../../destinations/kinds';
import { count } from '../../format/numbers';
import { UiIconTile, UiTime } from '../../ui';

defineProps<{ card: WorkspaceCard }>();
</script>

<template>
  <tr>
    <td class="wide">
      <div class="identity row">
        <UiIconTile :icon="kindOf(card).icon" />
        <RouterLink :to="`/forms/${card.form.id}/activity#${card.id}`" class="title-link">
          <span class="form">{{ card.form.name }}</span> <span class="name muted">{{ card.label }}</span>
        </RouterLink>
      </div>
    </td>
    <td>
      <div class="row wrap">
        <HealthBadge :health="card.status" :mail-not-sent="card.mailNotSent" />
        <DestinationFlags :destination="card" />
      </div>
    </td>
    <td>
      <div class="amounts row wrap muted">
        <span v-if="card.failedCount > 0" data-tone="danger">{{ count(card.failedCount) }} undelivered</span>
        <span v-if="card.waitingCount > 0" data-tone="warning">{{ count(card.waitingCount) }} waiting</span>
        <span class="delivered">{{ count(card.deliveredCount) }} delivered</span>
      </div>
    </td>
    <td class="success muted">
      <UiTime v-if="card.lastSuccessAt" :at="card.lastSuccessAt" />
      <template v-else>None yet</template>
    </td>
  </tr>
</template>

<style scoped>
.identity {
  gap: var(--space-3);
}

.form,
.name {
  display: block;
}

.form {
  font-size: var(--text-md);
}

.name {
  font-weight: 400;
}

.amounts {
  gap: 0 var(--space-3);

  span {
    color: var(--tone);
    white-space: nowrap;
  }
}

@container (width < 720px) {
  .success,
  .delivered:not(:first-child) {
    display: none;
  }
}
</style>
