<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { FORM_LIMITS, type Step } from '@waybill/domain';
import { computed } from 'vue';
import { UiButton } from '../../../ui';
import { useEditor } from '../editor';
import { stepName } from '../edits/breakage';
import ItemHeader from '../parts/ItemHeader.vue';
import SortableList from '../parts/SortableList.vue';
import FieldRow from './FieldRow.vue';
import FieldTypeMenu from './FieldTypeMenu.vue';
import LogicSettings from './LogicSettings.vue';
import LogicSummary from './LogicSummary.vue';
import QuotingInput from './QuotingInput.vue';
import { useFieldActions } from './useFieldActions';
import { useStepActions } from './useStepActions';

const { index } = defineProps<{ index: number }>();
const step = defineModel<Step>({ required: true });
const editor = useEditor();
const steps = useStepActions();
const { room, add, move } = useFieldActions();

const path = computed(() => `steps.${index}`);
const faulty = computed(() => editor.problemsAt(path.value).some(({ field }) => !field.includes('.fields')));
const can = computed(() => {
  const { length } = editor.definition.steps;
  const duplicate = length < FORM_LIMITS.steps && room.value >= step.value.fields.length;
  return { up: index > 0, down: index < length - 1, duplicate, delete: length > 1 };
});

const dropped = (from: number, to: number, toStep: number) =>
  move({ step: index, field: from }, { step: toStep, field: to });
</script>

<template>
  <section class="card" :aria-label="`Step ${index + 1}`">
    <ItemHeader
      class="heading"
      :path
      group="steps"
      :what="stepName(step, index)"
      :faulty
      :can
      @move="steps.move(index, index + $event)"
      @duplicate="steps.duplicate(step, index)"
      @delete="steps.remove(step, index)"
    >
      <span class="words grow">
        <span class="truncate"
          ><strong>Step {{ index + 1 }}</strong> <span class="title muted">{{ step.title }}</span></span
        >
        <LogicSummary :owner="step" />
      </span>
    </ItemHeader>
    <div v-if="editor.open === path" class="settings stack">
      <QuotingInput
        v-model="step.title"
        :place="{ step: index, field: 0 }"
        :name="`${path}.title`"
        label="Step title"
        autocomplete="off"
        dir="auto"
        optional
      />
      <QuotingInput
        v-model="step.description"
        :place="{ step: index, field: 0 }"
        :name="`${path}.description`"
        label="Step description"
        :rows="2"
        dir="auto"
        optional
      />
      <LogicSettings :model-value="step" :place="{ step: index, field: 0 }" :path />
    </div>
    <SortableList class="fields" group="fields" :list="index" @move="dropped">
      <FieldRow
        v-for="(field, position) in step.fields"
        :key="position"
        :field
        :step="index"
        :index="position"
      />
    </SortableList>
    <div class="footer">
      <FieldTypeMenu v-if="room > 0" @choose="add(index, $event)">
        <UiButton variant="ghost" small :icon="Plus">Add field</UiButton>
      </FieldTypeMenu>
      <p v-else class="muted small">This form has its {{ FORM_LIMITS.fields }} fields, the most it may.</p>
    </div>
  </section>
</template>

<style scoped>
.heading {
  border-radius: var(--radius-large) var(--radius-large) 0 0;
  background: var(--surface-sunken);
}

.words {
  display: flex;
  flex-direction: column;
}

.title {
  margin-left: var(--space-1);
}

.settings {
  padding: var(--space-3) var(--space-4) var(--space-4);
  border-top: 1px solid var(--border);
}

.fields:not(:has(li))::before {
  content: 'A step needs a field. Add one, or drag one here.';
  display: block;
  padding: var(--space-4);
  border-top: 1px solid var(--border);
  color: var(--text-muted);
  font-size: var(--text-sm);
  text-align: center;
}

.footer {
  padding: 6px var(--space-2);
  border-top: 1px solid var(--border);
}
</style>
