<script setup lang="ts">
import { Gauge, ListOrdered, Pause, PowerOff, Unplug } from '@lucide/vue';
import type { SendRate } from '@waybill/domain';
import { UiBadge } from '../ui';
import { rateInWords } from './send-rate';

defineProps<{
  destination: {
    enabled: boolean;
    paused: boolean;
    reconnectNeeded?: boolean;
    ordered?: boolean;
    rateLimit?: SendRate | null;
  };
}>();
</script>

<template>
  <UiBadge v-if="!destination.enabled" :icon="PowerOff">Off</UiBadge>
  <UiBadge v-else-if="destination.paused" tone="warning" :icon="Pause">Paused</UiBadge>
  <UiBadge v-if="destination.reconnectNeeded" tone="danger" :icon="Unplug">Reconnect needed</UiBadge>
  <UiBadge v-if="destination.ordered" :icon="ListOrdered">In order</UiBadge>
  <UiBadge v-if="destination.rateLimit" :icon="Gauge"
    >At most {{ rateInWords(destination.rateLimit) }}</UiBadge
  >
</template>
