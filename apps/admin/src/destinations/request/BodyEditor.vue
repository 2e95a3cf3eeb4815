<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import type { FieldProblem } from '@waybill/contracts';
import { computed, inject, onMounted, useTemplateRef } from 'vue';
import { UiField } from '../../ui';
import { concerns, FORM_STATE } from '../../ui/form-state';
import InsertBeside from '../templates/InsertBeside.vue';
import { aroundCursor, typeInto } from '../templates/insertion';
import PlaceholderMenu from '../templates/PlaceholderMenu.vue';
import type { Placeholder } from '../templates/placeholders';
import { bodyInsertion } from './body-insertion';
import CodeBox from './CodeBox.vue';
import type { BodyText } from './useBodyText';

const NAME = 'config.body';
/** Half of what is typed cannot be read until it is finished, so a mistake is named only after a pause. */
const PAUSE_MS = 700;

const { mistake, lineOf, previewProblems } = defineProps<{
  hint: string;
  mistake: BodyText['mistake'];
  lineOf: BodyText['lineOf'];
  previewProblems: FieldProblem[];
}>();
const text = defineModel<string>({ required: true });

const form = inject(FORM_STATE);
const refusals = computed(() => form?.problems.filter((problem) => concerns(problem, NAME)) ?? []);
const settledText = refDebounced(text, PAUSE_MS);
const shownMistake = computed(() =>
  settledText.value === text.value || refusals.value.length > 0 ? mistake : undefined,
);

function withLine({ field, message }: FieldProblem): string {
  const line = lineOf(field);
  return line ? `Line ${line}: ${message}` : message;
}
const error = computed(
  () => shownMistake.value?.message ?? (refusals.value.map(withLine).join(' ') || undefined),
);
const markedLines = computed(() =>
  shownMistake.value
    ? [shownMistake.value.line]
    : [...refusals.value, ...previewProblems].flatMap(({ field }) => lineOf(field) ?? []),
);

const box = useTemplateRef('box');
// Until someone places the cursor, a placeholder becomes the last member.
onMounted(() => box.value?.textarea?.setSelectionRange(text.value.length, text.value.length));

function insert(placeholder: Placeholder) {
  const textarea = box.value?.textarea;
  if (!textarea) return;
  const insertion = bodyInsertion(placeholder, aroundCursor(textarea));
  if (insertion.at !== undefined) textarea.setSelectionRange(insertion.at, insertion.at);
  typeInto(textarea, insertion.text);
}
</script>

<template>
  <InsertBeside>
    <UiField v-slot="{ control }" :name="NAME" label="Body" :hint :error :check="() => mistake?.message">
      <CodeBox ref="box" v-model="text" :marked-lines :invalid="Boolean(error)" v-bind="control" />
    </UiField>
    <template #menu><PlaceholderMenu into="Body" @pick="insert" /></template>
  </InsertBeside>
</template>
