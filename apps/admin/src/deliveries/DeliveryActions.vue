<script setup lang="ts">
import type { DeliveryRow } from '@waybill/contracts';
import { useAction } from '../composables/useAction';
import { useSignIn } from '../stores/sign-in';
import { UiButton } from '../ui';
import { canRetry, dismiss, retryNow } from './repair';

const { delivery } = defineProps<{
  delivery: DeliveryRow;
  /** A destination that is turned off refuses retries. */
  off?: boolean;
}>();
const signIn = useSignIn();
const retry = useAction(() => retryNow({ of: 'deliveries', id: delivery.id }));
const drop = useAction(() => dismiss({ of: 'deliveries', id: delivery.id }));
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
