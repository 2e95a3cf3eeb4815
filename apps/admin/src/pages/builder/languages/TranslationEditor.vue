<script setup lang="ts">
import {
  inLanguage,
  languageName,
  ownLanguage,
  phrase,
  speaksOurs,
  baseLanguage,
  type Phrase,
} from '@waybill/domain';
import { computed, ref, shallowRef } from 'vue';
import { plural } from '../../../format/numbers';
import { UiButton, UiCheckbox, UiDisclosure, UiSection } from '../../../ui';
import { useEditor } from '../editor';
import TextRow from './TextRow.vue';
import { formTexts, isUntranslated, phraseTexts, type Text } from './texts';

/** A form may have thousands of options. */
const ROWS_AT_ONCE = 200;

const { language } = defineProps<{ language: string }>();
const editor = useEditor();
const name = languageName(language, 'en');

const texts = computed(() => formTexts(editor.definition, language));
/** Those that were untranslated when the box was ticked, so that none vanishes as it is typed in. */
const singledOut = shallowRef<Set<string>>();
const singleOut = (isOn?: boolean) =>
  (singledOut.value = isOn ? new Set(texts.value.filter(isUntranslated).map(({ path }) => path)) : undefined);
const listed = computed(() => texts.value.filter(({ path }) => singledOut.value?.has(path) ?? true));
const limit = ref(ROWS_AT_ONCE);
const groups = computed(() => {
  const all = new Map<string, Text[]>();
  const faulty = new Set(editor.problems.map(({ field }) => field));
  for (const text of listed.value.filter(({ path }, index) => index < limit.value || faulty.has(path)))
    all.set(text.group, [...(all.get(text.group) ?? []), text]);
  return all;
});

const phrases = computed(() => phraseTexts(editor.definition, language));
const showsPhrases = ref(false);
const hasOurs = speaksOurs(language);
/** The form's phrases as they are until someone translates them. */
const plain = computed(() =>
  inLanguage({ steps: [], language: editor.definition.language, translations: { [language]: {} } }, language),
);
const usual = ({ path }: Text) => phrase(plain.value, path.slice(path.lastIndexOf('.') + 1) as Phrase);
const aboutPhrases = computed(() => {
  if (baseLanguage(language) === 'en') return 'Replace any that you would say differently.';
  if (hasOurs)
    return `Ours in ${name} are model-translated. Have a native speaker read them, and replace any here.`;
  const own = ownLanguage(editor.definition);
  const count = phrases.value.filter(isUntranslated).length;
  return `We have none in ${name}. ${plural(count, 'phrase')} will be shown in ${speaksOurs(own) ? languageName(baseLanguage(own), 'en') : 'English'}.`;
});
</script>

<template>
  <UiSection
    class="card padded"
    :title="name"
    description="What you leave blank is shown in the form’s own language."
  >
    <template #actions>
      <UiCheckbox
        :model-value="Boolean(singledOut)"
        label="Only untranslated"
        @update:model-value="singleOut"
      />
    </template>
    <p v-if="listed.length === 0" class="muted">
      {{ singledOut ? 'Everything is translated.' : 'The form has no texts yet.' }}
    </p>
    <div v-for="[group, rows] in groups" :key="group" class="group stack" role="group" :aria-label="group">
      <h3>{{ group }}</h3>
      <TextRow v-for="text in rows" :key="text.path" :text :language />
    </div>
    <UiButton v-if="listed.length > limit" @click="limit += ROWS_AT_ONCE">Show more texts</UiButton>
  </UiSection>
  <UiSection class="card padded" title="Buttons and messages" :description="aboutPhrases">
    <UiDisclosure v-model:open="showsPhrases" :title="`All phrases in ${name}`">
      <template v-if="showsPhrases">
        <TextRow
          v-for="text in phrases"
          :key="text.path"
          :text
          :language
          :shown-without="hasOurs ? usual(text) : undefined"
        />
      </template>
    </UiDisclosure>
  </UiSection>
</template>

<style scoped>
.group {
  --gap: var(--space-3);
  padding-top: var(--space-3);
  border-top: 1px solid var(--border);
}
</style>
