<script setup lang="ts">
import type { Field } from '@waybill/domain';
import { computed } from 'vue';
import { boundsWords, pointsBounds } from '../../../conditions/score-bounds';
import { fieldName } from '../../../conditions/words';
import { FIELD_EDITORS } from '../../../field-types/registry';
import { UiBadge } from '../../../ui';
import { useEditor } from '../editor';
import { nextPlace, pathOf, type Place } from '../edits/structure';
import ItemHeader from '../parts/ItemHeader.vue';
import FieldSettings from './FieldSettings.vue';
import LogicSummary from './LogicSummary.vue';
import { useFieldActions } from './useFieldActions';

const { field, step, index } = defineProps<{ field: Field; step: number; index: number }>();
const editor = useEditor();
const { room, duplicate, move, remove } = useFieldActions();

const place = computed((): Place => ({ step, field: index }));
const path = computed(() => pathOf(place.value));
const isOpen = computed(() => editor.open === path.value);
const faulty = computed(() => editor.problemsAt(path.value).length > 0);
const bounds = computed(() => pointsBounds(field));
const beside = (by: 1 | -1) => nextPlace(editor.definition, place.value, by);
</script>

<template>
  <li class="field" :class="{ open: isOpen }">
    <ItemHeader
      :path
      group="fields"
      :what="fieldName(field)"
      :faulty
      :can="{ up: !!beside(-1), down: !!beside(1), duplicate: room > 0, delete: true }"
      @move="move(place, beside($event))"
      @duplicate="duplicate(place)"
      @delete="remove(place)"
    >
      <component :is="FIELD_EDITORS[field.type].icon" class="muted" />
      <span class="words grow">
        <span class="name row">
          <span class="truncate">{{ fieldName(field) }}</span>
          <span v-if="field.required" class="muted" role="img" aria-label="Required" title="Required">*</span>
        </span>
        <LogicSummary :owner="field" />
      </span>
      <UiBadge v-if="bounds && !faulty" tone="accent">{{ boundsWords(bounds) }} pts</UiBadge>
    </ItemHeader>
    <FieldSettings v-if="isOpen" class="settings" :model-value="field" :place />
  </li>
</template>

<style scoped>
.field {
  border-top: 1px solid var(--border);
}

.open {
  box-shadow: inset 2px 0 var(--accent-solid);
}

.words {
  display: flex;
  flex-direction: column;
}

.name {
  gap: var(--space-1);
}

.settings {
  padding: var(--space-2) var(--space-4) var(--space-3);
}
</style>
