<script setup lang="ts">
import type { DestinationCard, StoredDestination } from '@waybill/contracts';
import { computed } from 'vue';
import { UiIconTile } from '../ui';
import DestinationFlags from './DestinationFlags.vue';
import { kindOf } from './kinds';

const { destination, facts = [] } = defineProps<{
  destination: StoredDestination | DestinationCard;
  facts?: string[];
}>();
const description = computed(() =>
  [kindOf(destination).name, destination.detail, ...facts]
    .filter((part) => part && part !== destination.label)
    .join(' · '),
);
</script>

<template>
  <div class="heading row wrap">
    <div class="identity row">
      <UiIconTile :icon="kindOf(destination).icon" />
      <div class="grow">
        <div class="row wrap">
          <h3>{{ destination.label }}</h3>
          <slot name="status" />
          <DestinationFlags :destination />
        </div>
        <p class="muted small">{{ description }}</p>
      </div>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.heading,
.identity {
  gap: var(--space-3);
}

.identity {
  flex: 1 1 160px;
  align-items: start;
  overflow-wrap: anywhere;

  .wrap {
    row-gap: 2px;
  }
}
</style>
