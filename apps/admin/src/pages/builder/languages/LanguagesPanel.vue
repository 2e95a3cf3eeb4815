<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { baseLanguage, languageName } from '@waybill/domain';
import { computed, watch } from 'vue';
import { toast, UiBadge, UiButton, UiSection } from '../../../ui';
import { toSnapshot } from '../draft/snapshot';
import { focusOn, useEditor } from '../editor';
import AddLanguage from './AddLanguage.vue';
import OwnLanguage from './OwnLanguage.vue';
import { formTexts, isUntranslated } from './texts';
import TranslationEditor from './TranslationEditor.vue';

const editor = useEditor();
const tags = computed(() => Object.keys(editor.definition.translations ?? {}));
const languages = computed(() =>
  tags.value.map((tag) => ({
    tag,
    name: languageName(tag, 'en'),
    // People take a country's code for its language's.
    isUnknown: languageName(baseLanguage(tag), 'en') === baseLanguage(tag),
    untranslated: formTexts(editor.definition, tag).filter(isUntranslated).length,
    problem: editor.problems.find(({ field }) => field === `translations.${tag}`)?.message,
  })),
);

// The preview may show the form's own language while a translation is edited.
const edited = computed<string | undefined>((before) =>
  [editor.language, before, tags.value[0]].find((tag) => tag && tags.value.includes(tag)),
);
watch(edited, (tag = '') => (editor.language = tag), { immediate: true });

function remove(tag: string) {
  const others = Object.entries(editor.definition.translations ?? {}).filter(([each]) => each !== tag);
  // By way of a snapshot, so that the steps and questions let go of their texts too.
  editor.snapshot = toSnapshot({ ...editor.definition, translations: Object.fromEntries(others) });
  toast(`${languageName(tag, 'en')} is removed. Undo brings it back.`, 'accent');
  void focusOn('newLanguage');
}
</script>

<template>
  <div class="stack">
    <UiSection
      class="card padded"
      title="Languages"
      description="Each respondent gets the form in their language. The answers that you receive stay the same."
    >
      <div class="boxes">
        <OwnLanguage label="Written in" />
        <AddLanguage />
      </div>
      <ul v-if="languages.length > 0" class="stack tight" aria-label="Translations">
        <li v-for="{ tag, name, isUnknown, untranslated, problem } in languages" :key="tag">
          <div class="language row" :class="{ current: tag === edited }">
            <button
              type="button"
              class="choose row grow"
              :aria-pressed="tag === edited"
              @click="editor.language = tag"
            >
              <span class="grow"><strong>{{ name }}</strong> <span class="muted small">{{ tag }}</span></span>
              <UiBadge :tone="untranslated > 0 ? 'warning' : 'success'">
                {{ untranslated > 0 ? `${untranslated} untranslated` : 'Translated' }}
              </UiBadge>
            </button>
            <UiButton variant="ghost" small :icon="Trash2" :label="`Remove ${name}`" @click="remove(tag)" />
          </div>
          <p v-if="problem" class="problem small" role="alert">{{ problem }}</p>
          <p v-else-if="isUnknown" class="problem doubt small">
            “{{ tag }}” is no language that we know, so a browser may never ask for it. Add the language by
            its name.
          </p>
        </li>
      </ul>
    </UiSection>
    <TranslationEditor v-if="edited" :key="edited" :language="edited" />
  </div>
</template>

<style scoped>
.boxes {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 2fr);
  gap: var(--space-3);
}

.language {
  padding-right: var(--space-2);
  border: 1px solid var(--border);
  border-radius: var(--radius);

  &:hover {
    background: var(--surface-hover);
  }

  &.current {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
}

.choose {
  padding: var(--space-2) 0 var(--space-2) var(--space-3);
  border-radius: var(--radius);
  text-align: start;
}

.problem {
  margin-top: var(--space-1);
  color: var(--danger);
}

.doubt {
  color: var(--warning);
}
</style>
