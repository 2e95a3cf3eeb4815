<script setup lang="ts">
import type { DeliveryRow } from '@waybill/contracts';
import { useAction } from '../composables/useAction';
import { useSignIn } from '../stores/sign-in';
import { UiButton } from '../ui';
import { canRetry, dismiss, retryNow } from './repair';

const { delivery, refresh } = defineProps<{
  delivery: DeliveryRow;
  /** A destination that is turned off refuses retries. */
  off?: boolean;
  refresh: () => Promise<unknown>;
}>();
const signIn = useSignIn();
const retry = useAction(() => retryNow(`/deliveries/${delivery.id}`).finally(refresh));
const drop = useAction(() => dismiss(`/deliveries/${delivery.id}`).finally(refresh));
</script>

<template>
  <template v-if="signIn.canManage && canRetry(delivery)">
    <UiButton v-if="delivery.status === 'failed'" small variant="ghost" :busy="drop.busy" @click="drop.run()">
      Dismiss
    </UiButton>
    <UiButton v-if="!off && delivery.status !== 'queued'" small :busy="retry.busy" @click="retry.run()">
      Retry now
    </UiButton>
  </template>
</template>
