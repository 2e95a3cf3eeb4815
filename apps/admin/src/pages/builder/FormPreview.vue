<script setup lang="ts">
import { RotateCcw } from '@lucide/vue';
import {
  inLanguage,
  languageName,
  languagesOf,
  scoreAnswers,
  type Answers,
  type FormDefinition,
} from '@waybill/domain';
import { computed, onMounted, shallowRef, useTemplateRef, watch } from 'vue';
import { asError } from '../../api/as-error';
import { UiButton, UiError, UiNotice, UiSelect, UiSkeleton } from '../../ui';
import { loadWidget, type Widget } from './load-widget';
import PagePreview from './look/PagePreview.vue';

const {
  definition: written,
  step,
  question,
} = defineProps<{
  definition: FormDefinition;
  /** The step being edited, which the preview jumps to. */
  step?: number;
  /** The key of the question being edited, for a form that shows one at a time. */
  question?: string;
}>();

/** Empty for the form's own. */
const language = defineModel<string>('language', { default: '' });
const languages = computed(() =>
  languagesOf(written).map((tag, place) => ({ value: place > 0 ? tag : '', label: languageName(tag, 'en') })),
);
const definition = computed(() => ({ ...inLanguage(written, language.value), translations: undefined }));

const stage = useTemplateRef('stage');
const widget = shallowRef<Widget>();
const error = shallowRef<Error>();
const submitted = shallowRef<Answers>();
const result = computed(
  () => submitted.value && scoreAnswers(definition.value, submitted.value, submitted.value),
);

async function start(at?: number) {
  error.value = submitted.value = undefined;
  try {
    await loadWidget();
  } catch (thrown) {
    error.value = asError(thrown);
    return;
  }
  const element = document.createElement('waybill-form') as Widget;
  element.previewStep = at ?? null;
  element.preview = definition.value;
  element.addEventListener('waybill:complete', (event) => {
    submitted.value = (event as CustomEvent<{ answers: Answers }>).detail.answers;
  });
  element.addEventListener('input', () => (submitted.value = undefined));
  stage.value?.replaceChildren(element);
  if (at !== undefined) pointAtQuestion(element);
  widget.value = element;
}

function pointAtQuestion(element: Widget) {
  element.setAttribute('preview-question', question ?? '');
  element.previewStep = step ?? null;
}

watch(
  () => question,
  () => widget.value && pointAtQuestion(widget.value),
  { flush: 'post' },
);
onMounted(() => start(step));
watch([definition, () => step], ([now, at], [before]) => {
  if (!widget.value) return;
  if (now !== before) widget.value.preview = now;
  if (at !== undefined) widget.value.previewStep = at;
  if (now !== before || at !== undefined) submitted.value = undefined;
});
</script>

<template>
  <section class="preview card" aria-label="Preview">
    <div class="bar row">
      <p class="grow small">
        <strong>Preview</strong> <span class="muted">· nothing is stored or sent</span>
      </p>
      <UiSelect
        v-if="languages.length > 1"
        v-model="language"
        class="language"
        label="Language of the preview"
        hide-label
        :options="languages"
      />
      <UiButton variant="ghost" small :icon="RotateCcw" label="Restart the preview" @click="start()" />
    </div>
    <div class="body">
      <UiError v-if="error" what="the preview" :error @retry="start(step)" />
      <UiSkeleton v-else-if="!widget" />
      <PagePreview :definition><div ref="stage" /></PagePreview>
      <UiNotice v-if="result" class="result" tone="accent" role="status" title="Only you see this">
        Score {{ result.score }}, {{ result.outcome ? `outcome ${result.outcome}` : 'no outcome' }}.
        <template v-if="result.ending.redirectUrl"
          >{{ result.ending.scheduler ? 'After booking, the' : 'The' }} respondent is sent to
          {{ result.ending.redirectUrl }}</template
        >
      </UiNotice>
    </div>
  </section>
</template>

<style scoped>
.preview {
  display: flex;
  flex-direction: column;
  overflow: hidden;
}

.bar {
  padding: 6px var(--space-2) 6px var(--space-4);
  border-bottom: 1px solid var(--border);
}

.bar :deep(.language) {
  max-width: 160px;
  height: var(--control-height-small);
  min-height: 0;
  padding-block: 0;
}

.body {
  flex: 1;
  overflow-y: auto;
}

.result {
  position: sticky;
  bottom: 0;
  border-radius: 0;
}
</style>
