<script setup lang="ts">
import { CircleAlert, CircleCheck, Trash2, TriangleAlert } from '@lucide/vue';
import type { SchedulerWebhook } from '@waybill/contracts';
import { SCHEDULERS } from '@waybill/domain';
import { computed } from 'vue';
import { useAction } from '../../composables/useAction';
import { calendarDate } from '../../format/time';
import { removeSchedulerWebhook } from '../../queries/scheduler-webhooks';
import { useSignIn } from '../../stores/sign-in';
import { confirm, UiBadge, UiButton, UiTime } from '../../ui';
import { unverifiedText } from './unverified-bookings';

const ADVICE = {
  calendly: {
    refused: 'Check this server’s clock.',
    silent: 'Calendly turns a webhook off after a day of failures. Add Calendly again, then remove this one.',
    removed: 'Calendly ends its subscription at the next booking.',
  },
  calcom: {
    refused: 'The secret in Cal.com is missing or different. Add Cal.com again for a new one.',
    silent: 'In Cal.com, check that the webhook is on and has all the booking and payment triggers.',
    removed: 'Delete the webhook in Cal.com too.',
  },
};

const { webhook } = defineProps<{ webhook: SchedulerWebhook }>();
const signIn = useSignIn();
const title = computed(() => SCHEDULERS[webhook.provider].title);
const refusedAt = computed(() => {
  const { lastRefusedAt, lastEventAt } = webhook;
  return lastRefusedAt && lastRefusedAt > (lastEventAt ?? '') ? lastRefusedAt : null;
});

const remove = useAction(async () => {
  const message = `Bookings are kept, but their later changes no longer arrive. ${ADVICE[webhook.provider].removed}`;
  if (!(await confirm({ title: `Remove ${title.value}?`, message, action: 'Remove', danger: true }))) return;
  await removeSchedulerWebhook(webhook.id);
  return `Removed ${title.value}`;
});
</script>

<template>
  <tr>
    <td class="wide">
      <div>
        <strong>{{ title }}</strong>
        <p class="muted small">
          <template v-if="webhook.label !== title">{{ webhook.label }} · </template>
          Added {{ calendarDate(webhook.createdAt, signIn.timeZone) }}
        </p>
      </div>
    </td>
    <td class="wide">
      <div v-if="webhook.damaged" class="stack tight">
        <div><UiBadge tone="danger" :icon="CircleAlert">Secret lost</UiBadge></div>
        <p class="advice muted small">
          Its events cannot be verified, so they are refused. Add {{ title }} again, then remove this one.
        </p>
      </div>
      <div v-else-if="refusedAt" class="stack tight">
        <div class="row wrap">
          <UiBadge tone="danger" :icon="CircleAlert">Signature refused</UiBadge>
          <UiTime :at="refusedAt" class="muted" />
        </div>
        <p class="muted small">{{ ADVICE[webhook.provider].refused }}</p>
      </div>
      <div v-else-if="webhook.unverifiedCount > 0" class="stack tight">
        <div><UiBadge tone="warning" :icon="TriangleAlert">Bookings not verified</UiBadge></div>
        <p class="advice muted small">{{ unverifiedText(webhook) }} {{ ADVICE[webhook.provider].silent }}</p>
      </div>
      <div v-else-if="webhook.lastEventAt" class="row wrap">
        <UiBadge tone="success" :icon="CircleCheck">Receiving</UiBadge>
        <UiTime :at="webhook.lastEventAt" class="muted" />
      </div>
      <UiBadge v-else>Nothing received yet</UiBadge>
    </td>
    <td>
      <div v-if="signIn.canManage" class="actions row">
        <UiButton
          small
          variant="ghost"
          :icon="Trash2"
          :label="`Remove ${title}`"
          :busy="remove.busy"
          @click="remove.run()"
        />
      </div>
    </td>
  </tr>
</template>

<style scoped>
.advice {
  max-width: 60ch;
}

.actions {
  justify-content: end;
}
</style>
