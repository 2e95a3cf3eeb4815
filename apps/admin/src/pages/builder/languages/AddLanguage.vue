<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { folded, languageName, languagesOf, TRANSLATION_LIMITS } from '@waybill/domain';
import { ref, useId } from 'vue';
import { UiButton, UiInput } from '../../../ui';
import { useEditor } from '../editor';
import LanguageList from './LanguageList.vue';
import { readLanguage } from './read-language';

const editor = useEditor();
const list = useId();
const typed = ref('');
const error = ref<string>();

function whyNot(tag: string): string | undefined {
  const languages = languagesOf(editor.definition);
  if (languages.some((each) => folded(each) === folded(tag)))
    return `The form is in ${languageName(tag, 'en')} already.`;
  const most = TRANSLATION_LIMITS.languages;
  return languages.length > most ? `A form may have at most ${most} translations.` : undefined;
}

function add() {
  const read = readLanguage(typed.value);
  const tag = 'value' in read ? read.value : undefined;
  error.value = tag ? whyNot(tag) : 'Enter a language, like German, or its tag, like “de” or “pt-BR”.';
  if (!tag || error.value) return;
  editor.definition.translations = { ...editor.definition.translations, [tag]: {} };
  editor.language = tag;
  editor.announcement = `${languageName(tag, 'en')} is added.`;
  typed.value = '';
}
</script>

<template>
  <form class="add" novalidate @submit.prevent="add">
    <UiInput
      v-model="typed"
      name="newLanguage"
      label="Translate into"
      placeholder="German"
      autocomplete="off"
      :list
      :error
      @input="error = undefined"
    />
    <UiButton type="submit" :icon="Plus">Add<span class="sr-only"> the language</span></UiButton>
    <LanguageList :id="list" />
  </form>
</template>

<style scoped>
.add {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: start;
  gap: var(--space-2);

  /* Level with the box, below its label. */
  button {
    margin-top: 26px;
  }
}
</style>
