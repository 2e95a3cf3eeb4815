<script setup lang="ts">
import type { DestinationCard } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { repairReport } from '../../deliveries/repair';
import { plural } from '../../format/numbers';
import { sendPastResponses } from '../../queries/deliveries';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiCheckbox, UiFormDialog, UiInput, UiNotice } from '../../ui';
import { usePastCount } from './usePastCount';

const { card } = defineProps<{ card: DestinationCard }>();
const emit = defineEmits<{ close: [] }>();
const signIn = useSignIn();
const since = ref('');
const includeDismissed = ref(false);
const { counted, error, recount } = usePastCount(card.id, since);

const place = computed(() =>
  card.detail && card.kind !== 'email' ? `${card.label} (${card.detail})` : card.label,
);
const isCounting = computed(() => counted.value?.nextCursor !== null);
const toSend = computed(() => {
  const { responseCount = 0, bookingCount = 0, dismissedCount = 0 } = counted.value ?? {};
  const dismissed = includeDismissed.value ? dismissedCount : 0;
  return [
    responseCount > 0 && plural(responseCount, 'response'),
    bookingCount > 0 && plural(bookingCount, 'booking'),
    dismissed > 0 && plural(dismissed, 'dismissed delivery', 'dismissed deliveries'),
  ].filter((part) => part !== false);
});
const summary = computed(() => {
  const list = new Intl.ListFormat('en-GB').format(toSend.value);
  if (isCounting.value) return list ? `Counting: ${list} so far…` : 'Counting…';
  if (list) return `${list} will be sent.`;
  return counted.value?.dismissedCount
    ? 'Nothing is missing, apart from what was dismissed.'
    : 'Nothing is missing.';
});
const mayBeSending = computed(() => isCounting.value || toSend.value.length > 0);

async function send() {
  const result = await sendPastResponses(card.id, {
    since: since.value || undefined,
    includeDismissed: includeDismissed.value,
  });
  emit('close');
  if (result.count === 0 && !result.continuing) return 'Nothing to send: no past response is missing there';
  return repairReport(result, 'queued');
}
</script>

<template>
  <UiFormDialog
    title="Send past responses"
    :description="`Queues the responses that ${place} never got. Those delivered, pending or failed there are left alone.`"
    action="Send"
    :not-ready="!counted"
    :submit="send"
    @close="emit('close')"
  >
    <UiInput
      v-model="since"
      name="since"
      label="From"
      type="date"
      max="9999-12-31"
      :hint="`A day in ${signIn.timeZone}. Leave it empty to send all of them.`"
      optional
    />
    <UiCheckbox
      v-if="counted?.dismissedCount"
      v-model="includeDismissed"
      :label="`Include ${plural(counted.dismissedCount, 'dismissed delivery', 'dismissed deliveries')}`"
      :hint="card.kind === 'email' ? 'A recipient who had the mail does not get it again.' : undefined"
    />
    <UiNotice v-if="error" tone="danger" role="alert" title="Could not count the responses">
      {{ error.message }}
      <template #actions><UiButton small @click="recount">Try again</UiButton></template>
    </UiNotice>
    <UiNotice
      v-else
      role="status"
      :tone="mayBeSending ? 'accent' : 'neutral'"
      :title="summary"
      :busy="isCounting"
    >
      <template v-if="card.paused && mayBeSending"
        >This destination is paused, so they wait until it is resumed.</template
      >
    </UiNotice>
    <UiNotice
      v-if="counted?.mailsRespondents && mayBeSending"
      tone="warning"
      title="This emails past respondents"
    >
      Each of them gets the confirmation now, however long ago they responded. Choose a day under “From” to
      leave out older responses.
    </UiNotice>
  </UiFormDialog>
</template>
