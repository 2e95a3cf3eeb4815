<script setup lang="ts">
import type { AlertMessage } from '@waybill/contracts';
import { computed } from 'vue';
import { STATES } from '../../deliveries/vocabulary';
import { plural } from '../../format/numbers';
import { UiBadge, UiTime } from '../../ui';

const LOOKS = {
  pending: { ...STATES.queued, word: 'Sending' },
  sent: { ...STATES.delivered, word: 'Sent' },
  cancelled: { ...STATES.skipped, word: 'No longer needed' },
  expired: { ...STATES.failed, word: 'Not sent' },
};

const { message } = defineProps<{ message: AlertMessage }>();
const look = computed(() => {
  if (message.status === 'pending' && message.error) return STATES.retrying;
  return message.heldUntil ? { ...STATES.queued, word: 'Waiting' } : LOOKS[message.status];
});
const words = computed(() => {
  const route = message.route === 'email' ? 'Email' : 'Second route';
  const told = message.sentTo.length > 0 ? `${route} to ${message.sentTo.join(', ')}` : route;
  const shared =
    message.sharedWith > 0 ? `${told}, shared with ${plural(message.sharedWith, 'other alert')}` : told;
  return message.error ? `${shared}. ${message.error}` : shared;
});
</script>

<template>
  <div class="message row">
    <UiBadge :tone="look.tone" :icon="look.icon">{{ look.word }}</UiBadge>
    <span class="grow muted"
      >{{ words
      }}<template v-if="message.heldUntil && !message.error"
        >, <UiTime :at="message.heldUntil" future /></template
    ></span>
  </div>
</template>

<style scoped>
.message {
  align-items: start;
}
</style>
