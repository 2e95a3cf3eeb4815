<script setup lang="ts">
import { SCHEDULERS } from '@waybill/domain';
import { computed } from 'vue';
import { schedulerWebhooksQuery } from '../../queries/scheduler-webhooks';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiNotice } from '../../ui';
import { unverifiedText } from './unverified-bookings';

// A scheduler that has gone silent fails no delivery, so nothing else would tell of it.
const webhooks = useApiQuery(schedulerWebhooksQuery, { every: 60_000 });
const silent = computed(() => webhooks.data?.find(({ unverifiedCount }) => unverifiedCount > 0));
</script>

<template>
  <UiNotice
    v-if="silent"
    tone="warning"
    :title="`${SCHEDULERS[silent.provider].title} is not verifying bookings`"
  >
    {{ unverifiedText(silent) }} Meeting times, reschedules and cancellations may be missing.
    <template #actions><UiButton small to="/connections">Open Connections</UiButton></template>
  </UiNotice>
</template>
