<script setup lang="ts">
import { ChevronDown, ChevronUp, FileX, Send, ShieldCheck, Trash2 } from '@lucide/vue';
import { hasStatus } from '@waybill/api-client';
import type { DestinationName, SpamReason, Submission } from '@waybill/contracts';
import { isPending } from '@waybill/domain';
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { useAction } from '../../composables/useAction';
import { submissionQuery } from '../../queries/submissions';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiDialog, UiEmpty, UiLoaded, UiNotice } from '../../ui';
import { LIVE_EVERY_MS } from '../activity/live';
import { useCurrentForm } from '../form/current-form';
import { deleteResponses, markNotSpam } from './actions';
import ResendDialog from './ResendDialog.vue';
import ResponseBooking from './ResponseBooking.vue';
import ResponseFacts from './ResponseFacts.vue';
import ResponseRespondent from './ResponseRespondent.vue';
import ResponseTimeline from './ResponseTimeline.vue';
import { useFilters } from './useFilters';

const SPAM_REASONS: Record<SpamReason, string> = {
  proof: 'It came without the proof of work that this form asks for, as from a script or a plain HTML form.',
  honeypot: 'It filled in a field that people cannot see.',
  origin: 'It came from a site that the form does not allow.',
};

const { submissionId, destinations, neighbours } = defineProps<{
  submissionId: string;
  destinations: DestinationName[];
  scored?: boolean;
  /** The grid's rows, to step through. */
  neighbours: Submission[];
}>();
const emit = defineEmits<{ close: [] }>();
const signIn = useSignIn();
const router = useRouter();
const { form } = useCurrentForm();
const { drawerLink } = useFilters();

const response = useApiQuery(() => submissionQuery(submissionId), {
  every: (data) => (data?.deliveries.some(({ status }) => isPending(status)) ? LIVE_EVERY_MS : 15_000),
});
const isGone = computed(
  () => hasStatus(response.error, 404) || (response.data && response.data.formId !== form.value.id),
);
const outdated = computed(() =>
  destinations.filter(({ id }) => response.data?.changedAfterDelivery.includes(id)).map(({ label }) => label),
);

const place = computed(() => neighbours.findIndex(({ id }) => id === submissionId));
function move(by: number) {
  const next = neighbours[place.value + by];
  if (next) void router.replace(drawerLink(next.id));
}

const resending = ref(false);
const rescue = useAction(() => markNotSpam(form.value.id, [submissionId]).finally(response.refetch));
const remove = useAction(async () => {
  const report = await deleteResponses(form.value.id, [submissionId]);
  if (!report) return undefined;
  emit('close');
  return report;
});
</script>

<template>
  <UiDialog size="drawer" title="Response" @close="emit('close')">
    <UiEmpty v-if="isGone" :icon="FileX" title="This response is not here">
      It was deleted, or the link is wrong.
    </UiEmpty>
    <div v-else class="stack loose">
      <UiLoaded v-slot="{ data }" :query="response" what="the response">
        <UiNotice v-if="data.spam" tone="warning" title="In Spam, and not delivered">
          {{ data.spamReason && SPAM_REASONS[data.spamReason] }}
        </UiNotice>
        <UiNotice v-if="outdated.length > 0" tone="warning" title="Answers changed after delivery">
          Earlier answers went to {{ outdated.join(', ') }}. “Re-send” delivers the ones shown here.
        </UiNotice>
        <ResponseRespondent v-if="data.respondent" :respondent="data.respondent" />
        <ResponseFacts :response="data" :scored>
          <ResponseBooking v-if="data.booking" :booking="data.booking" />
          <ResponseTimeline v-if="!data.spam" :response="data" :destinations />
        </ResponseFacts>
      </UiLoaded>
    </div>
    <ResendDialog v-if="resending" :submission-id @close="resending = false" />
    <template v-if="!isGone && (signIn.canManage || place >= 0)" #footer>
      <div class="grow row">
        <template v-if="place >= 0">
          <UiButton
            small
            :icon="ChevronUp"
            label="Newer response"
            :disabled="place === 0"
            @click="move(-1)"
          />
          <UiButton
            small
            :icon="ChevronDown"
            label="Older response"
            :disabled="place === neighbours.length - 1"
            @click="move(1)"
          />
        </template>
      </div>
      <template v-if="signIn.canManage && response.data">
        <UiButton small :icon="Trash2" :busy="remove.busy" @click="remove.run()">Delete</UiButton>
        <UiButton
          v-if="response.data.spam"
          small
          variant="primary"
          :icon="ShieldCheck"
          :busy="rescue.busy"
          @click="rescue.run()"
        >
          Not spam
        </UiButton>
        <UiButton
          v-else-if="destinations.some(({ enabled }) => enabled)"
          small
          :icon="Send"
          @click="resending = true"
        >
          Re-send
        </UiButton>
      </template>
    </template>
  </UiDialog>
</template>
