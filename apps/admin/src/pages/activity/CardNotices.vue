<script setup lang="ts">
import type { DestinationCard, RepairProgress } from '@waybill/contracts';
import { computed } from 'vue';
import { useAction } from '../../composables/useAction';
import RecipientList from '../../deliveries/RecipientList.vue';
import WaitNotice from '../../destinations/WaitNotice.vue';
import { count } from '../../format/numbers';
import { calendarDate } from '../../format/time';
import { updateDestination } from '../../queries/destinations';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiNotice, UiTime } from '../../ui';
import { useCurrentForm } from '../form/current-form';

const REPAIRS: Record<RepairProgress['action'], string> = {
  retry: 'Queueing the backlog',
  backfill: 'Queueing past responses',
  dismiss: 'Dismissing failed deliveries',
};

const { card } = defineProps<{ card: DestinationCard }>();
const signIn = useSignIn();
const { form } = useCurrentForm();
const offerPersistent = computed(
  () =>
    signIn.canManage &&
    card.enabled &&
    card.retriesExhausted &&
    card.retry === 'standard' &&
    !card.reconnectNeeded,
);

const persist = useAction(async () => {
  await updateDestination(card.id, { retry: 'persistent' });
  return 'Switched to Persistent. Press “Retry now” to send what has already failed.';
});
</script>

<template>
  <div class="notices stack tight">
    <UiNotice v-if="card.reconnectNeeded" tone="danger" title="Its account must be connected again">
      Nothing can be delivered until then. Reconnect it in Settings, then press “Retry now”.
      <template v-if="signIn.canManage" #actions>
        <UiButton small :to="{ path: `/forms/${form.id}/settings`, state: { destinationIds: [card.id] } }">
          Reconnect in Settings
        </UiButton>
      </template>
    </UiNotice>
    <UiNotice v-else-if="card.lacksSecrets" tone="danger" title="Its secrets must be entered again">
      They were lost when a backup was restored without its key. Deliveries wait until then.
      <template v-if="signIn.canManage" #actions>
        <UiButton small :to="`/forms/${form.id}/settings?edit=${card.id}`">Edit settings</UiButton>
      </template>
    </UiNotice>
    <UiNotice
      v-else-if="card.lastError"
      :tone="card.failedCount > 0 ? 'danger' : 'warning'"
      :title="card.lastError"
    >
      {{ card.advice }}
      <template v-if="signIn.canManage" #actions>
        <UiButton small :to="`/forms/${form.id}/settings?edit=${card.id}`">Edit settings</UiButton>
      </template>
    </UiNotice>
    <RecipientList :recipients="card.recipients" title="Recipients of the latest undelivered mail" />
    <UiNotice v-if="card.mailNotSent" tone="warning" title="Responses are stored, but their mail is skipped">
      Waybill is running without a mail server. Have whoever runs it set <code>SMTP_URL</code> and
      <code>MAIL_FROM</code>, for every worker too, and restart it. Then “Send past responses” sends what was
      skipped.
    </UiNotice>
    <UiNotice
      v-else-if="card.skippedWithoutMail && card.enabled"
      tone="warning"
      title="Some mail was skipped while there was no mail server"
    >
      It is not sent by itself. “Send past responses” sends it.
    </UiNotice>
    <UiNotice v-if="card.failedPurgeAt" tone="warning">
      The oldest failed delivery is purged on {{ calendarDate(card.failedPurgeAt, signIn.timeZone) }}. Retry
      it before then.
    </UiNotice>
    <UiNotice v-if="card.heldUntil" tone="warning">
      The destination asked Waybill to slow down. Next attempt <UiTime :at="card.heldUntil" future />.
    </UiNotice>
    <WaitNotice v-else :card />
    <UiNotice v-if="!card.enabled">
      Turned off: nothing is queued or retried until it is turned on in Settings.
    </UiNotice>
    <UiNotice v-else-if="card.paused && !card.lacksSecrets">
      New responses are still queued, and are sent when it is resumed.
    </UiNotice>
    <UiNotice v-if="card.repair" tone="accent" busy>
      {{ REPAIRS[card.repair.action] }}: {{ count(card.repair.done) }} of about {{ count(card.repair.total) }}
      <progress
        :value="card.repair.done"
        :max="card.repair.total"
        :aria-label="REPAIRS[card.repair.action]"
      />
    </UiNotice>
    <p v-if="offerPersistent" class="offer row wrap small muted">
      Standard retries ride out only 15 s of outage. Persistent keeps trying for 72 hours.
      <UiButton small :busy="persist.busy" @click="persist.run()">Switch to Persistent</UiButton>
    </p>
  </div>
</template>

<style scoped>
.notices:empty {
  display: none;
}

.offer {
  justify-content: space-between;
  margin-top: var(--space-1);
}

progress {
  display: block;
  width: 100%;
  accent-color: var(--accent-solid);
}
</style>
