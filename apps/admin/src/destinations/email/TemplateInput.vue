<script setup lang="ts">
import { Braces } from '@lucide/vue';
import { ALL_ANSWERS, BUILT_IN_PLACEHOLDERS, keysQuotedIn, respondentLabel } from '@waybill/contracts';
import { answerFields, plainLabel } from '@waybill/domain';
import { computed, nextTick, useTemplateRef } from 'vue';
import { useCurrentForm } from '../../pages/form/current-form';
import { UiButton, UiInput, UiMenu, UiMenuItem } from '../../ui';
import { useRespondentPaths } from '../useRespondentPaths';

const { multiline } = defineProps<{
  name: string;
  label: string;
  multiline?: boolean;
  placeholder?: string;
}>();
const text = defineModel<string>({ required: true });
const { form } = useCurrentForm();
const respondentPaths = useRespondentPaths();
const root = useTemplateRef('root');

const fields = answerFields(form.value.definition);
const builtIn = Object.entries(BUILT_IN_PLACEHOLDERS).filter(([name]) => multiline || name !== ALL_ANSWERS);
const unknown = computed(() =>
  keysQuotedIn(text.value).find((name) => !fields.some(({ key }) => key === name)),
);

async function insert(name: string) {
  const control = root.value?.querySelector<HTMLInputElement>('.control');
  if (!control) return;
  const before = `${text.value.slice(0, control.selectionStart ?? undefined)}{{${name}}}`;
  text.value = before + text.value.slice(control.selectionEnd ?? text.value.length);
  await nextTick();
  control.focus();
  control.setSelectionRange(before.length, before.length);
}
</script>

<template>
  <div ref="root" class="template">
    <UiInput
      v-model="text"
      :name
      :label
      :placeholder
      dir="auto"
      :rows="multiline ? 6 : undefined"
      :hint="unknown && `The published form has no question with the key “${unknown}”.`"
      autocomplete="off"
    />
    <div class="insert">
      <UiMenu>
        <template #trigger>
          <UiButton variant="ghost" small :icon="Braces">
            Insert<span class="sr-only"> into the {{ label.toLowerCase() }}</span>
          </UiButton>
        </template>
        <UiMenuItem v-for="field in fields" :key="field.key" @select="insert(field.key)">
          {{ plainLabel(field.label || field.key) }}
        </UiMenuItem>
        <hr v-if="fields.length > 0" />
        <UiMenuItem v-for="[inserted, words] in builtIn" :key="inserted" @select="insert(inserted)">
          {{ words }}
        </UiMenuItem>
        <hr v-if="respondentPaths.length > 0" />
        <UiMenuItem v-for="path in respondentPaths" :key="path" @select="insert(`respondent.${path}`)">
          {{ respondentLabel(path) }}
        </UiMenuItem>
      </UiMenu>
    </div>
  </div>
</template>

<style scoped>
.template {
  position: relative;
}

/* On the label's line, ending just above the control. */
.insert {
  position: absolute;
  top: calc(24px - var(--control-height-small));
  right: 0;
  display: flex;
}
</style>
