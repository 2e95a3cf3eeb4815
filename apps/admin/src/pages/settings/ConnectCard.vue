<script setup lang="ts">
import { Copy, History, KeyRound, Pencil, Send, Trash2 } from '@lucide/vue';
import type { Activity, StoredDestination } from '@waybill/contracts';
import { computed, ref, watch } from 'vue';
import { RouterLink } from 'vue-router';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { useUrlQuery } from '../../composables/useUrlQuery';
import HealthBadge from '../../deliveries/HealthBadge.vue';
import { retryNow } from '../../deliveries/repair';
import { abandonedWords } from '../../destinations/abandoned';
import ConnectionNotice from '../../destinations/ConnectionNotice.vue';
import DestinationHeading from '../../destinations/DestinationHeading.vue';
import { kindOf } from '../../destinations/kinds';
import { lostInWords, restoredOf } from '../../destinations/restored';
import { RETRY_CHOICES } from '../../destinations/retry-schedules';
import LostQuestionsNote from '../../destinations/templates/LostQuestionsNote.vue';
import { plural } from '../../format/numbers';
import { updateDestination } from '../../queries/destinations';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiMenu, UiMenuItem, UiNotice, UiSwitch } from '../../ui';
import ConditionNote from './ConditionNote.vue';
import RotateSecretDialog from './RotateSecretDialog.vue';
import TestResult from './TestResult.vue';
import { useDestinationActions } from './useDestinationActions';

const { destination, activity } = defineProps<{
  destination: StoredDestination;
  activity?: Activity;
  offerRetry: boolean;
}>();
const emit = defineEmits<{ retried: []; rotated: [secret: string] }>();

const signIn = useSignIn();
const { param } = useUrlQuery();
const editId = param('edit');
const copyId = param('copy');
const historyId = param('history');
const rotating = ref(false);
const testId = ref<string>();

const card = computed(() => activity?.destinations.find(({ id }) => id === destination.id));
const backlog = computed(() => (card.value ? card.value.failedCount + card.value.waitingCount : 0));
const facts = computed(() => {
  const { config, abandoned, retry: schedule } = destination;
  // A kind's summary tells of the triggers that `only` puts out of force.
  const ofKind = config && !abandoned?.only ? kindOf(destination).summary(config) : [];
  return [
    ...ofKind,
    ...(abandoned ? [abandonedWords(abandoned)] : []),
    `${RETRY_CHOICES[schedule].label} retries`,
  ];
});

const { setEnabled, remove } = useDestinationActions(() => destination);
const triggers = computed((): readonly string[] =>
  destination.config && 'triggerOn' in destination.config && !destination.abandoned?.only
    ? destination.config.triggerOn
    : [],
);
const sendTest = useAction(async (event?: 'booking' | 'abandoned') => {
  testId.value = undefined;
  const test = await api.post('/api/v1/destinations/{id}/test', {
    path: { id: destination.id },
    query: { event },
  });
  testId.value = test.deliveryId;
});
const retry = useAction(async () => {
  const report = await retryNow({ of: 'destinations', id: destination.id });
  emit('retried');
  return report;
});

const resume = useAction(async () => {
  await updateDestination(destination.id, { paused: false });
  return `Resumed ${destination.label}`;
});
const restored = computed(() => restoredOf(destination));
const wasRestored = restored.value !== undefined;

// A result says nothing about settings that were changed after it.
watch(editId, (id) => id === destination.id && (testId.value = undefined));
</script>

<template>
  <article :id="destination.id" class="card" :aria-label="destination.label">
    <div class="padded stack">
      <DestinationHeading :destination :facts>
        <template v-if="card && destination.config" #status>
          <RouterLink :to="`/forms/${destination.formId}/activity#${card.id}`" class="row wrap title-link">
            <HealthBadge :health="card.status" :mail-not-sent="card.mailNotSent" />
          </RouterLink>
        </template>
        <UiSwitch
          v-if="signIn.canManage"
          :model-value="destination.enabled"
          :label="`Deliver to ${destination.label}`"
          hide-label
          @update:model-value="setEnabled.run"
        />
      </DestinationHeading>
      <ConditionNote v-if="destination.condition" :condition="destination.condition" />
      <LostQuestionsNote v-if="destination.config" :destination />
      <UiNotice v-if="restored" tone="danger" title="Nothing can be sent here yet">
        {{ lostInWords(restored.missing) }} Responses are still stored, and their deliveries wait until
        {{ signIn.canManage ? 'you enter' : 'a manager enters' }} what is missing.
        <template v-if="signIn.canManage" #actions>
          <UiButton small variant="primary" @click="editId = destination.id">Enter what is missing</UiButton>
        </template>
      </UiNotice>
      <UiNotice v-else-if="!destination.config" tone="danger" title="Nothing can be sent here">
        Its stored settings are damaged. Responses are still stored, and can be sent once
        {{ signIn.canManage ? 'you enter' : 'a manager enters' }} the settings again.
        <template v-if="signIn.canManage" #actions>
          <UiButton small variant="primary" @click="editId = destination.id">Enter settings</UiButton>
        </template>
      </UiNotice>
      <ConnectionNotice
        v-else-if="destination.connectionId"
        :destination
        :connection-id="destination.connectionId"
      />
      <UiNotice
        v-if="offerRetry && wasRestored && destination.enabled && destination.paused"
        tone="accent"
        role="status"
      >
        It is paused<template v-if="card?.waitingCount"
          >, with {{ plural(card.waitingCount, 'delivery', 'deliveries') }} waiting</template
        >.
        <template v-if="kindOf(destination).signed"
          >Resume it once the receiver has its signing secret.</template
        >
        <template #actions>
          <UiButton small variant="primary" :busy="resume.busy" @click="resume.run()">Resume</UiButton>
        </template>
      </UiNotice>
      <UiNotice v-else-if="offerRetry && destination.enabled && backlog > 0" tone="accent" role="status">
        {{ plural(backlog, 'delivery is', 'deliveries are') }} still undelivered. Retry with the new settings?
        <template #actions>
          <UiButton small variant="primary" :busy="retry.busy" @click="retry.run()">Retry now</UiButton>
        </template>
      </UiNotice>
      <TestResult v-if="testId" :delivery-id="testId" :card :no-worker="activity?.workerRunning === false" />
    </div>
    <div class="card-footer">
      <UiButton v-if="signIn.canManage" small :icon="Pencil" @click="editId = destination.id">Edit</UiButton>
      <UiButton
        v-if="signIn.canManage && destination.enabled && destination.config"
        small
        :icon="Send"
        :busy="sendTest.busy"
        @click="sendTest.run()"
      >
        Send test
      </UiButton>
      <UiButton small variant="ghost" :icon="History" @click="historyId = destination.id"
        >View history</UiButton
      >
      <div v-if="signIn.canManage" class="more">
        <UiMenu :label="`More actions for ${destination.label}`">
          <UiMenuItem
            v-if="destination.enabled && triggers.includes('booking')"
            :icon="Send"
            @select="sendTest.run('booking')"
          >
            Send test booking
          </UiMenuItem>
          <UiMenuItem
            v-if="destination.enabled && destination.abandoned?.only === false"
            :icon="Send"
            @select="sendTest.run('abandoned')"
          >
            Send test abandoned response
          </UiMenuItem>
          <UiMenuItem
            v-if="kindOf(destination).signed && destination.config"
            :icon="KeyRound"
            @select="rotating = true"
          >
            Rotate secret
          </UiMenuItem>
          <UiMenuItem v-if="destination.config" :icon="Copy" @select="copyId = destination.id"
            >Copy to other forms</UiMenuItem
          >
          <UiMenuItem :icon="Trash2" danger @select="remove.run()">Remove</UiMenuItem>
        </UiMenu>
      </div>
    </div>
    <RotateSecretDialog
      v-if="rotating"
      :destination-id="destination.id"
      @rotated="emit('rotated', $event)"
      @close="rotating = false"
    />
  </article>
</template>

<style scoped>
.more {
  display: flex;
  margin-left: auto;
}

@media (width < 720px) {
  .card-footer :deep(.button:not(.square) svg:not(.spin)) {
    display: none;
  }
}
</style>
