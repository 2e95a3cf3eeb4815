<script setup lang="ts">
import { confirmationText, fillTemplate, type EmailConfig } from '@waybill/contracts';
import { inLanguage, SAMPLE_RESPONDENT, sampleAnswers, scoreAnswers } from '@waybill/domain';
import { computed } from 'vue';
import { useCurrentForm } from '../../pages/form/current-form';
import { UiField } from '../../ui';

const { config, language } = defineProps<{ config: EmailConfig; language?: string }>();
const { name: formName, definition, requireIdentity } = useCurrentForm().form.value;
const answers = sampleAnswers(definition);
const respondent = requireIdentity ? SAMPLE_RESPONDENT : undefined;
const facts = { formName, definition, answers, respondent, ...scoreAnswers(definition, answers) };
const mail = computed(() =>
  config.type === 'notice'
    ? fillTemplate(config, facts)
    : fillTemplate(
        { ...config, ...confirmationText(config, definition, language) },
        { ...facts, definition: inLanguage(definition, language) },
      ),
);
</script>

<template>
  <UiField label="Preview" hint="With sample answers." group>
    <div class="mail small">
      <strong class="subject" dir="auto">{{ mail.subject }}</strong>
      <div class="body stack">
        <template v-for="(block, i) in mail.blocks" :key="i">
          <p v-if="block.type === 'paragraph'" dir="auto">{{ block.text }}</p>
          <dl v-else-if="block.type === 'facts'">
            <div v-for="(row, j) in block.rows" :key="j">
              <dt class="muted" dir="auto">{{ row.label }}</dt>
              <dd dir="auto">{{ row.files?.map(({ name }) => name).join('\n') ?? row.value }}</dd>
            </div>
          </dl>
        </template>
        <span v-if="config.type === 'notice'" class="link label">Open response</span>
      </div>
    </div>
  </UiField>
</template>

<style scoped>
.mail {
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface-sunken);
  overflow-wrap: anywhere;
}

.subject {
  display: block;
  padding: var(--space-2) var(--space-3);
  border-bottom: 1px solid var(--border);
}

.body {
  --gap: var(--space-3);
  padding: var(--space-3);
}

p,
dd {
  white-space: pre-line;
}

dl > div {
  padding-block: 6px;
  border-top: 1px solid var(--border);
}

.link {
  align-self: start;
  padding: var(--space-1) var(--space-3);
  border-radius: var(--radius);
  background: var(--accent-soft);
  color: var(--accent);
}
</style>
