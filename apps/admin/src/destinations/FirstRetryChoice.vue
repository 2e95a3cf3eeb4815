<script setup lang="ts">
import type { RetrySchedule } from '@waybill/domain';
import { UiRadioCards } from '../ui';
import { RETRY_CHOICES } from './retry-schedules';

// For someone who is making a workspace, and may not have met a retry yet.
const OPTIONS = [
  {
    ...RETRY_CHOICES.standard,
    hint: 'Tries 5 times in 15 seconds. A longer outage leaves failed deliveries for a person to retry.',
  },
  {
    ...RETRY_CHOICES.persistent,
    hint: 'Keeps trying for 72 hours. Responses arrive by themselves once the outage is over.',
  },
];
const schedule = defineModel<RetrySchedule>({ required: true });
</script>

<template>
  <UiRadioCards
    v-model="schedule"
    name="defaultRetry"
    label="Retry schedule"
    hint="For when a destination is down. Responses stay stored either way, and you can change this later."
    :options="OPTIONS"
  />
</template>
