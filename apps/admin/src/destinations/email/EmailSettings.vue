<script setup lang="ts">
import {
  EMAIL_TYPES,
  VERIFIED_EMAIL,
  type Destination,
  type EmailConfig,
  type EmailType,
} from '@waybill/contracts';
import { answerFields, holdsEmail, plainLabel, takesFiles } from '@waybill/domain';
import { computed, ref, watch } from 'vue';
import { useCurrentForm } from '../../pages/form/current-form';
import { alertStatusQuery } from '../../queries/alerts';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiCheckbox, UiInput, UiNotice, UiRadioCards, UiSelect } from '../../ui';
import DestinationFields from '../DestinationFields.vue';
import type { DestinationDraft } from '../draft';
import { useRespondentPaths } from '../useRespondentPaths';
import ConfirmationTranslations from './ConfirmationTranslations.vue';
import EmailPreview from './EmailPreview.vue';
import { newEmailConfig } from './new-config';
import TemplateInput from './TemplateInput.vue';

const TYPES = [
  { value: 'notice', label: EMAIL_TYPES.notice.name, hint: 'To your team, with the answers.' },
  {
    value: 'confirmation',
    label: EMAIL_TYPES.confirmation.name,
    hint: 'To the person who filled in the form.',
  },
] as const;

const { destination } = defineProps<{ destination?: Destination }>();
const draft = defineModel<DestinationDraft<EmailConfig>>({ required: true });
const { form } = useCurrentForm();
const { user } = useSignIn();
const status = useApiQuery(alertStatusQuery);

const config = computed(() => draft.value.config);
const emailFields = answerFields(form.value.definition).filter(holdsEmail);
const hasFiles = answerFields(form.value.definition).some(takesFiles);

// A stored choice stays in the list after its question has left the form.
const stored = config.value.type === 'notice' ? config.value.replyToField : config.value.toField;
const questions = [
  ...emailFields.map(({ key, label }) => ({ value: key, label: plainLabel(label || key) })),
  ...(stored && stored !== VERIFIED_EMAIL && !emailFields.some(({ key }) => key === stored)
    ? [{ value: stored, label: `${stored} (no longer in the form)` }]
    : []),
];
const respondentPaths = useRespondentPaths();
const verified = computed(() =>
  stored === VERIFIED_EMAIL || respondentPaths.value.length > 0
    ? [{ value: VERIFIED_EMAIL, label: 'The verified respondent' }]
    : [],
);
const answersTo = questions.map(({ value, label }) => ({ value, label: `The answer to “${label}”` }));

if (!destination && config.value.type === 'notice') {
  config.value.to = [form.value.notificationEmail ?? user?.email ?? ''];
  config.value.replyToField = emailFields.length === 1 ? (emailFields[0]?.key ?? null) : null;
}

// Switching back and forth loses nothing that was typed.
const type = ref<EmailType>(config.value.type);
const drafts = new Map([[config.value.type, config.value]]);
watch(type, (chosen) => {
  draft.value.config = drafts.get(chosen) ?? newEmailConfig(chosen);
  drafts.set(chosen, draft.value.config);
});
</script>

<template>
  <DestinationFields :model-value="draft">
    <UiNotice
      v-if="status.data?.mail.status === 'not_configured'"
      tone="warning"
      title="No mail server is configured"
    >
      These mails are skipped until there is one. {{ status.data.mail.advice }}
    </UiNotice>
    <UiRadioCards
      v-if="!destination"
      v-model="type"
      name="config.type"
      label="What to send"
      :options="TYPES"
    />
    <template v-if="config.type === 'notice'">
      <UiInput
        :model-value="config.to.join(', ')"
        name="config.to"
        label="Send to"
        hint="Separate addresses with commas. Each gets a mail of its own."
        inputmode="email"
        autocapitalize="off"
        spellcheck="false"
        @update:model-value="config.to = [$event ?? '']"
      />
      <UiSelect
        v-model="config.replyToField"
        name="config.replyToField"
        label="Replies go to"
        :options="[{ value: null, label: 'The sender' }, ...verified, ...answersTo]"
      />
      <UiCheckbox
        v-if="hasFiles"
        :model-value="config.attachFiles !== false"
        name="config.attachFiles"
        label="Attach small files"
        hint="Documents and images, up to 5 MB in a mail. Every file is linked either way."
        @update:model-value="config.attachFiles = $event"
      />
    </template>
    <template v-else>
      <UiSelect
        v-model="config.toField"
        name="config.toField"
        :label="verified.length > 0 ? 'Send to' : 'Send to the answer to'"
        :hint="
          questions.length + verified.length > 0
            ? 'A test goes to the form\'s notification address or the owner instead.'
            : 'Add an email question to the form and publish it first.'
        "
        :options="[
          { value: '', label: verified.length > 0 ? 'Choose…' : 'Choose a question…', disabled: true },
          ...verified,
          ...(verified.length > 0 ? answersTo : questions),
        ]"
      />
      <UiInput
        :model-value="config.replyTo ?? ''"
        name="config.replyTo"
        label="Replies go to"
        inputmode="email"
        autocapitalize="none"
        placeholder="team@example.com"
        optional
        @update:model-value="config.replyTo = $event || null"
      />
    </template>
    <TemplateInput v-model="config.subject" name="config.subject" label="Subject" />
    <TemplateInput v-model="config.body" name="config.body" label="Message" multiline />
    <EmailPreview :config />
    <ConfirmationTranslations v-if="config.type === 'confirmation'" v-model="config.translations" :config />
  </DestinationFields>
</template>
