<script setup lang="ts">
import { parseWithRules, phrase, type Field } from '@waybill/domain';
import { computed, ref } from 'vue';
import { FORMATS } from '../../../field-types/formats';
import { UiInput, UiSelect } from '../../../ui';
import { useEditor } from '../editor';
import { loadedTools } from '../rule-tools';

const OWN = 'A pattern of your own';

const { path } = defineProps<{ path: string }>();
const field = defineModel<Field>({ required: true });
const editor = useEditor();
const isWriting = ref(false);
const trial = ref('');

const formats = computed(() => FORMATS.filter(({ type }) => type === field.value.type));
const chosen = computed(() => {
  const { pattern } = field.value;
  const ready = formats.value.find((format) => format.pattern === pattern);
  return isWriting.value || (pattern && !ready) ? OWN : (ready?.name ?? '');
});
const options = computed(() => [
  { value: '', label: 'Any' },
  ...[...formats.value.map(({ name }) => name), OWN].map((name) => ({ value: name, label: name })),
]);

function choose(name?: string) {
  isWriting.value = name === OWN;
  const format = formats.value.find((each) => each.name === name);
  // A ready-made pattern stays to be edited, but its message would no longer be true.
  Object.assign(
    field.value,
    { patternMessage: format?.message },
    name !== OWN && { pattern: format?.pattern },
  );
}

const verdict = computed(() => {
  if (!loadedTools.value.patterns || editor.problemsAt(`${path}.pattern`).length > 0) return undefined;
  const parsed = parseWithRules(loadedTools.value, field.value, trial.value, editor.definition.language);
  if (!parsed) return undefined;
  if ('value' in parsed) return 'Accepted.';
  return `Refused: ${parsed.message ?? phrase(editor.definition, parsed.problem, parsed.values)}`;
});
</script>

<template>
  <UiSelect :model-value="chosen" label="Format" :options @update:model-value="choose" />
  <UiInput
    v-if="chosen === OWN"
    v-model="field.pattern"
    class="mono"
    :name="`${path}.pattern`"
    label="Pattern"
    placeholder="[A-Z]{2}-\d{4}"
    hint="A regular expression that the whole answer must match. Start it with (?i) to ignore case."
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    @input="isWriting = true"
  />
  <template v-if="chosen">
    <UiInput
      v-model="field.patternMessage"
      :name="`${path}.patternMessage`"
      label="Message for another format"
      :placeholder="phrase(editor.definition, 'invalidFormat')"
      autocomplete="off"
      dir="auto"
    />
    <UiInput v-model="trial" label="Try an answer" :hint="verdict" autocomplete="off" dir="auto" />
    <span class="sr-only" role="status">{{ verdict }}</span>
  </template>
</template>
