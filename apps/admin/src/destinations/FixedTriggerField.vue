<script setup lang="ts">
import { EMAIL_TYPES } from '@waybill/contracts';
import { computed, watch } from 'vue';
import { UiCheckbox, UiField } from '../ui';
import AbandonedFields from './AbandonedFields.vue';
import type { DestinationDraft } from './draft';

// For a kind whose other triggers cannot be chosen.
const REMINDER = {
  subject: 'You have not finished your response',
  body: 'You began to fill in our form, but have not sent it. We would be glad if you did.',
};
const { subject, body } = EMAIL_TYPES.confirmation;
const THANKS = { subject, body };

const draft = defineModel<DestinationDraft<Partial<typeof REMINDER & { type: string }>>>({ required: true });
const mailsRespondent = computed(() => draft.value.config.type === 'confirmation');

// One mail cannot both thank and remind. Words that somebody has written stay.
watch([mailsRespondent, () => draft.value.abandoned !== null], ([mails, reminds]) => {
  const { abandoned, config } = draft.value;
  if (!mails) return;
  if (abandoned) abandoned.only = true;
  const [before, after] = reminds ? [THANKS, REMINDER] : [REMINDER, THANKS];
  for (const part of ['subject', 'body'] as const)
    if (config[part] === before[part]) config[part] = after[part];
});
</script>

<template>
  <UiField name="abandoned.only" :label="mailsRespondent ? 'Trigger instead on' : 'Also trigger on'" group>
    <AbandonedFields v-model="draft.abandoned" :only="mailsRespondent">
      <p v-if="mailsRespondent" class="small muted">
        This mail becomes a reminder, and no longer goes to those who finish.
      </p>
      <UiCheckbox
        v-else-if="draft.abandoned"
        v-model="draft.abandoned.only"
        name="onlyAbandoned"
        label="Send nothing else"
      />
    </AbandonedFields>
  </UiField>
</template>
