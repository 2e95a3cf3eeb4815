<script setup lang="ts">
import {
  answerFields,
  DEFAULT_WORDING,
  ourPhrases,
  ownLanguage,
  takesFiles,
  type Phrase,
} from '@waybill/domain';
import { computed } from 'vue';
import { UiDisclosure, UiInput, UiSection, UiSelect } from '../../../ui';
import { useEditor } from '../editor';
import OwnLanguage from '../languages/OwnLanguage.vue';
import InputRow from '../parts/InputRow.vue';

const BUTTONS: Phrase[] = ['next', 'back', 'submit'];
const COMMON: Phrase[] = ['progress', 'optional', 'required', 'thanks', 'startAgain'];
const ALL = Object.keys(DEFAULT_WORDING) as Phrase[];
const FOR_FILES = ALL.filter((name) => /file|photo|upload/i.test(name));
const OTHERS = ALL.filter((name) => ![...BUTTONS, ...COMMON, ...FOR_FILES].includes(name));
const DIRECTIONS = [
  { value: '', label: 'Follow the language' },
  { value: 'ltr', label: 'Left to right' },
  { value: 'rtl', label: 'Right to left' },
] as const;

const editor = useEditor();
const showsFilePhrases = computed(
  () =>
    answerFields(editor.definition).some(takesFiles) ||
    FOR_FILES.some((name) => name in editor.definition.wording),
);

const inputFor = (name: Phrase) => ({
  name: `wording.${name}`,
  label: DEFAULT_WORDING[name],
  placeholder: ourPhrases(ownLanguage(editor.definition))?.[name] ?? 'Unchanged',
  autocomplete: 'off',
  dir: 'auto',
  maxlength: 500,
});
</script>

<template>
  <div class="stack">
    <UiSection
      class="card padded"
      title="Language"
      description="What the form is written in. Our phrases follow it in Spanish, German, French and Portuguese, where they are model-translated."
    >
      <InputRow>
        <OwnLanguage label="Language tag" />
        <UiSelect
          :model-value="editor.definition.direction ?? ''"
          label="Direction"
          :options="DIRECTIONS"
          @update:model-value="editor.definition.direction = $event || undefined"
        />
      </InputRow>
    </UiSection>
    <UiSection
      class="card padded"
      title="Phrases"
      description="Replace what the form says by itself. Words in {braces} are filled in for you."
    >
      <InputRow>
        <UiInput
          v-for="name in BUTTONS"
          :key="name"
          v-model="editor.definition.wording[name]"
          v-bind="inputFor(name)"
        />
      </InputRow>
      <UiInput
        v-for="name in COMMON"
        :key="name"
        v-model="editor.definition.wording[name]"
        v-bind="inputFor(name)"
      />
      <UiDisclosure v-if="showsFilePhrases" title="Phrases about files">
        <UiInput
          v-for="name in FOR_FILES"
          :key="name"
          v-model="editor.definition.wording[name]"
          v-bind="inputFor(name)"
        />
      </UiDisclosure>
      <UiDisclosure title="All other phrases">
        <UiInput
          v-for="name in OTHERS"
          :key="name"
          v-model="editor.definition.wording[name]"
          v-bind="inputFor(name)"
        />
      </UiDisclosure>
    </UiSection>
  </div>
</template>
