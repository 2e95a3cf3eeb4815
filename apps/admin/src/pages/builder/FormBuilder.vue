<script setup lang="ts">
import { useMediaQuery } from '@vueuse/core';
import type { Draft } from '@waybill/contracts';
import type { FormDefinition } from '@waybill/domain';
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue';
import { useRouter } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { UiTabs } from '../../ui';
import BuilderActions from './BuilderActions.vue';
import { focusOn, provideEditor } from './editor';
import FormPreview from './FormPreview.vue';
import { locate, panelNamed, PANELS } from './panels';
import ProblemsDialog from './ProblemsDialog.vue';
import SaveNotices from './SaveNotices.vue';

const { draft } = defineProps<{ draft: Draft }>();
const editor = provideEditor(draft);
const router = useRouter();
const { linkTo, param } = useUrlQuery();
const chosen = param('panel');
const panelElement = useTemplateRef('panelElement');
const listingProblems = ref(false);

// Where there is no room beside the panels, the preview becomes one of them.
const sideBySide = useMediaQuery('(min-width: 1100px)');
const previewOnly = computed(() => !sideBySide.value && chosen.value === 'preview');
const panel = computed(() => panelNamed(chosen.value));

const root = useTemplateRef('root');
watch(chosen, (name) => {
  // The other panels edit the form's own language, and the preview shows what is edited.
  if (!['languages', 'preview'].includes(name)) editor.language = '';
  if (root.value && root.value.getBoundingClientRect().top < 0) root.value.scrollIntoView();
});

const tabs = computed(() => {
  const faulty = new Set(editor.problems.map(({ field }) => locate(editor.definition, field).panel));
  return [...PANELS, ...(sideBySide.value ? [] : [{ name: 'preview', label: 'Preview' }])].map(
    ({ name, label }) => ({
      label,
      to: linkTo({ panel: name }),
      current: name === (previewOnly.value ? 'preview' : panel.value.name),
      alert: faulty.has(name) ? 'has a problem' : undefined,
    }),
  );
});

const previewed = computed(() => JSON.parse(editor.readable) as FormDefinition);
const editedStep = computed(() => {
  const [part, index] = editor.open.split('.');
  return part === 'steps' ? Number(index) : undefined;
});
const editedQuestion = computed(() => {
  const position = editor.open.split('.')[3];
  return editor.definition.steps[editedStep.value ?? -1]?.fields[Number(position)]?.key;
});

async function goTo(path: string) {
  const { panel: name, item, language = '' } = locate(editor.definition, path);
  listingProblems.value = false;
  await router.push(linkTo({ panel: name }));
  editor.open = item;
  editor.language = language;
  await nextTick();
  // After the dialog has handed the focus back.
  setTimeout(() => {
    const marked = panelElement.value?.querySelector<HTMLElement>('[aria-invalid="true"]');
    if (marked) marked.focus();
    else void focusOn(`open ${item}`);
  });
}
</script>

<template>
  <div ref="root" class="builder" data-wide>
    <div class="toolbar stack tight">
      <div class="row wrap">
        <UiTabs label="Builder" :tabs pills />
        <BuilderActions @problems="listingProblems = true" />
      </div>
      <SaveNotices />
    </div>
    <div class="columns" :class="{ two: sideBySide }">
      <div v-if="!previewOnly" ref="panelElement" class="panel"><component :is="panel.component" /></div>
      <FormPreview
        v-if="sideBySide || previewOnly"
        v-model:language="editor.language"
        class="preview"
        :definition="previewed"
        :step="editedStep"
        :question="editedQuestion"
      />
    </div>
    <ProblemsDialog v-if="listingProblems" @choose="goTo" @close="listingProblems = false" />
    <p class="sr-only" role="status">{{ editor.announcement }}</p>
  </div>
</template>

<style scoped>
.builder {
  margin-top: calc(-1 * var(--space-3));
}

.toolbar {
  position: sticky;
  top: 0;
  z-index: 2;
  margin-inline: -4px;
  padding: var(--space-3) 4px;
  background: var(--canvas);
}

.panel {
  min-width: 0;

  /* What gets the focus must not end up under the toolbar. */
  :deep(*) {
    scroll-margin-top: 120px;
  }
}

.two {
  display: grid;
  grid-template-columns: minmax(440px, min(52%, 640px)) minmax(0, 1fr);
  align-items: start;
  gap: var(--space-5);

  .preview {
    position: sticky;
    top: 58px;
    max-height: calc(100dvh - 74px);
  }
}

@media (width < 720px) {
  .toolbar :deep(.tabs) {
    width: 100%;
  }

  .toolbar :deep(.tabs .tab) {
    flex: 1 0 auto;
    justify-content: center;
    padding: 0 2px;
    font-size: var(--text-xs);
  }
}

/* Six tabs do not fit in a line. In equal columns none moves under a finger when a problem's mark comes or goes. */
@media (width < 480px) {
  .toolbar :deep(.tabs) {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
  }
}
</style>
