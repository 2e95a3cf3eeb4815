<script setup lang="ts">
import {
  coreOf,
  hasOptions,
  parseDate,
  testedOptions,
  type AnswerRule,
  type Field,
  type FormDefinition,
  type Rule,
} from '@waybill/domain';
import { computed } from 'vue';
import { readNumber, writeNumber } from '../typed-text/readers';
import TypedInput from '../typed-text/TypedInput.vue';
import { bindTyped, unreadableAt } from '../typed-text/unreadable';
import { UiInput, UiSelect } from '../ui';
import { comparesNumbers } from './rules';

const { rule, field, definition } = defineProps<{ rule: Rule; field?: Field; definition: FormDefinition }>();
const emit = defineEmits<{ change: [value: AnswerRule['value']] }>();

const isDate = computed(() => field && coreOf(field).kind === 'date');
const text = computed(() => unreadableAt(rule, 'value')?.text ?? String(rule.value ?? ''));

/** The browser's date box shows only an ISO date, and the API takes other forms too. */
const isoDate = computed(() => {
  const parsed = parseDate(text.value);
  return 'value' in parsed ? parsed.value : text.value;
});

/** The API also takes a number as text, which is shown as it was given. */
const write = (value: AnswerRule['value']) =>
  typeof value === 'number' ? writeNumber(value) : String(value);

const choices = computed(() => {
  const known =
    rule.type === 'outcome'
      ? (definition.outcomes ?? []).map(({ id, name }) => ({ value: id, label: name }))
      : field && hasOptions(field) && testedOptions(field);
  if (!known) return undefined;
  const missing = known.every(({ value }) => value !== text.value);
  return [
    ...(missing ? [{ value: text.value, label: text.value || 'Choose…', disabled: true }] : []),
    ...known,
  ];
});
</script>

<template>
  <UiSelect
    v-if="choices"
    :model-value="text"
    label="Value"
    hide-label
    :options="choices"
    @update:model-value="emit('change', $event)"
  />
  <TypedInput
    v-else-if="comparesNumbers(rule, field)"
    v-bind="bindTyped(rule, 'value')"
    label="Value"
    hide-label
    quiet
    :read="(typed) => readNumber(typed, { required: true })"
    :write
  />
  <UiInput
    v-else
    :model-value="isDate ? isoDate : text"
    label="Value"
    hide-label
    :type="isDate ? 'date' : 'text'"
    maxlength="500"
    autocomplete="off"
    @update:model-value="emit('change', $event)"
  />
</template>
