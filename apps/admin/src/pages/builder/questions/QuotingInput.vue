<script setup lang="ts">
import { Bold, Braces, Italic, Link } from '@lucide/vue';
import { coreOf, quotableFields, takesFiles } from '@waybill/domain';
import { computed, useTemplateRef } from 'vue';
import { fieldName } from '../../../conditions/words';
import { UiButton, UiInput, UiMenu, UiMenuItem } from '../../../ui';
import { useEditor } from '../editor';
import type { Place } from '../edits/structure';
import { emphasized, linked, quoted, type Insertion } from './insertions';

// A box for a text that may have links, emphasis and earlier answers in it.
defineOptions({ inheritAttrs: false });
const { place, address } = defineProps<{
  label: string;
  /** Where in the form the text is shown. Without one it comes after every question. */
  place?: Place;
  /** A web address takes only answers. */
  address?: boolean;
}>();
const text = defineModel<string>();
const editor = useEditor();
const root = useTemplateRef('root');

const fields = computed(() => {
  const before = editor.definition.steps.slice(0, place?.step).flatMap((step) => step.fields);
  return quotableFields(editor.definition, before.length + (place?.field ?? 0)).filter((field) =>
    address ? !takesFiles(field) : coreOf(field).kind !== 'boolean',
  );
});

let selection: [number, number] | undefined;
const control = () => root.value?.querySelector<HTMLInputElement>('.control');

function insert(insertion: Insertion) {
  const whole = text.value ?? '';
  const { selectionStart: start, selectionEnd: end } = control() ?? {};
  const result = insertion(whole, start ?? whole.length, end ?? whole.length);
  text.value = result.text;
  selection = result.selection;
}

/** The menu gives the focus back to its button as it closes. After a choice it goes on to the box. */
function returnToBox() {
  if (!selection) return;
  control()?.focus();
  control()?.setSelectionRange(...selection);
  selection = undefined;
}
</script>

<template>
  <div ref="root" class="quoting">
    <div v-if="!address || fields.length > 0" class="insert">
      <UiMenu>
        <template #trigger>
          <UiButton variant="ghost" small :icon="Braces" @focus="returnToBox">
            Insert<span class="sr-only"> into “{{ label }}”</span>
          </UiButton>
        </template>
        <template v-if="!address">
          <UiMenuItem :icon="Bold" @select="insert(emphasized('**'))">Bold</UiMenuItem>
          <UiMenuItem :icon="Italic" @select="insert(emphasized('*'))">Italic</UiMenuItem>
          <UiMenuItem :icon="Link" @select="insert(linked)">Link</UiMenuItem>
          <hr v-if="fields.length > 0" />
        </template>
        <UiMenuItem v-for="field in fields" :key="field.key" @select="insert(quoted(field.key, address))">
          Answer to “{{ fieldName(field) }}”
        </UiMenuItem>
      </UiMenu>
    </div>
    <UiInput v-model="text" :label v-bind="$attrs" />
  </div>
</template>

<style scoped>
.quoting {
  position: relative;
}

/* On the label's line, ending just above the control. */
.insert {
  position: absolute;
  top: calc(24px - var(--control-height-small));
  right: 0;
  display: flex;
}
</style>
