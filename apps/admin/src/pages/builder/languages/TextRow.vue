<script setup lang="ts">
import { ownLanguage } from '@waybill/domain';
import { UiInput } from '../../../ui';
import { useEditor } from '../editor';
import { isUntranslated, type Text } from './texts';

const { text, shownWithout } = defineProps<{
  text: Text;
  language: string;
  /** What a respondent reads while there is no translation, if that is not the original. */
  shownWithout?: string;
}>();
const editor = useEditor();

function showInPreview() {
  if (text.shownAt) editor.open = text.shownAt;
}
</script>

<template>
  <div
    class="text-row"
    :class="{ missing: !shownWithout && isUntranslated(text), first: text.role === 'Question' }"
  >
    <p class="original" aria-hidden="true">
      <span v-if="text.group" class="role muted">{{ text.role }}</span>
      <span dir="auto" :lang="text.group ? ownLanguage(editor.definition) : 'en'">{{ text.original }}</span>
    </p>
    <UiInput
      :model-value="text.read()"
      :name="text.path"
      :label="`${text.role}: ${text.original}`"
      hide-label
      :rows="text.isLong ? 2 : undefined"
      :placeholder="shownWithout ?? (text.isOptional ? 'The same' : 'Not translated')"
      :lang="language"
      dir="auto"
      autocomplete="off"
      @update:model-value="text.write($event ?? '')"
      @focus="showInPreview"
    />
  </div>
</template>

<style scoped>
.text-row {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  align-items: center;
  gap: var(--space-1) var(--space-3);
}

.original {
  display: grid;
  font-size: var(--text-sm);
  line-height: 1.35;
  overflow-wrap: anywhere;
  white-space: pre-line;
}

.role {
  font-size: var(--text-xs);
}

.first .original {
  font-weight: 600;

  .role {
    font-weight: normal;
  }
}

.missing :deep(.control:not(:focus)) {
  border-style: dashed;
  background: var(--warning-soft);
}

@media (width < 720px) {
  .text-row {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
