<script setup lang="ts">
import { confirmationText, type EmailConfig, type MailText } from '@waybill/contracts';
import { languageName } from '@waybill/domain';
import { useCurrentForm } from '../../pages/form/current-form';
import { UiBadge, UiDisclosure, UiField } from '../../ui';
import EmailPreview from './EmailPreview.vue';
import TemplateInput from './TemplateInput.vue';

const PARTS = [
  { part: 'subject', label: 'Subject' },
  { part: 'body', label: 'Message' },
] as const;

const { config } = defineProps<{ config: Extract<EmailConfig, { type: 'confirmation' }> }>();
const translations = defineModel<Record<string, Partial<MailText>>>();
const { definition } = useCurrentForm().form.value;

// A stored translation stays in the list after its language has left the form.
const languages = Object.keys({ ...definition.translations, ...translations.value });

const withoutTranslation = (tag: string) =>
  confirmationText({ ...config, translations: {} }, definition, tag);

function isUntranslated(tag: string): boolean {
  const [text, own] = [confirmationText(config, definition, tag), confirmationText(config, definition)];
  return PARTS.some(({ part }) => !translations.value?.[tag]?.[part] && text[part] === own[part]);
}

function write(tag: string, part: keyof MailText, text: string) {
  const all = { ...translations.value, [tag]: { ...translations.value?.[tag], [part]: text } };
  translations.value = Object.fromEntries(
    Object.entries(all).filter(([, { subject, body }]) => subject || body),
  );
}
</script>

<template>
  <UiField
    v-if="languages.length > 0"
    label="Translations"
    hint="Each respondent gets the mail in the language that they answered in. Our usual text comes model-translated in Spanish, German, French and Portuguese."
    group
  >
    <UiDisclosure v-for="tag in languages" :key="tag">
      <template #summary>
        <span class="label">{{ languageName(tag, 'en') }}</span>
        <UiBadge v-if="isUntranslated(tag)" tone="warning">Not translated</UiBadge>
      </template>
      <TemplateInput
        v-for="{ part, label } in PARTS"
        :key="part"
        :model-value="translations?.[tag]?.[part] ?? ''"
        :name="`config.translations.${tag}.${part}`"
        :label="`${label} in ${languageName(tag, 'en')}`"
        :placeholder="withoutTranslation(tag)[part]"
        :multiline="part === 'body'"
        @update:model-value="write(tag, part, $event)"
      />
      <EmailPreview :config :language="tag" />
    </UiDisclosure>
  </UiField>
</template>
