<script setup lang="ts">
import { X } from '@lucide/vue';
import { useTemplateRef } from 'vue';
import { UiButton, UiField } from '../../ui';
import PlaceholderMenu from '../templates/PlaceholderMenu.vue';
import { useTemplateControl } from '../templates/useTemplateControl';

defineProps<{
  /** The mapping's path in the request. */
  mappingName: string;
  /** Such as "Field 2". */
  title: string;
}>();
const column = defineModel<string>('column', { required: true });
const template = defineModel<string>('template', { required: true });
const emit = defineEmits<{ remove: [] }>();

const templateInput = useTemplateRef('templateInput');
const { insert, straighten } = useTemplateControl(() => templateInput.value);
</script>

<template>
  <UiField
    v-slot="{ control }"
    :name="`${mappingName}.${column.trim()}`"
    :label="`${title} value`"
    hide-label
  >
    <div class="column-row">
      <input
        v-model="column"
        class="control"
        placeholder="Name"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        :name="control.name"
        :aria-label="`${title} name`"
      />
      <div class="value" @input.capture="straighten">
        <input
          ref="templateInput"
          v-model="template"
          class="control grow"
          placeholder="An answer, or a fixed value"
          autocomplete="off"
          autocapitalize="off"
          spellcheck="false"
          v-bind="control"
        />
        <PlaceholderMenu :into="title" icon-only @pick="insert" />
      </div>
      <UiButton variant="ghost" :icon="X" :label="`Remove ${title.toLowerCase()}`" @click="emit('remove')" />
    </div>
  </UiField>
</template>

<style scoped>
.column-row {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 2fr) auto;
  gap: var(--space-1) 0;
}

.value {
  display: flex;
  gap: var(--space-1);
  margin-left: var(--space-2);
}

@media (width < 720px) {
  .column-row {
    grid-template-columns: minmax(0, 1fr) auto;
    margin-bottom: var(--space-2);
    column-gap: var(--space-1);
  }

  .value {
    grid-area: 2 / 1 / auto / -1;
    margin-left: 0;
  }
}
</style>
