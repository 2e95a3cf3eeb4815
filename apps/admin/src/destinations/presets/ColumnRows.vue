<script setup lang="ts">
import { Plus } from '@lucide/vue';
import type { MappingInput } from '@waybill/contracts';
import { computed, inject, nextTick, ref, useTemplateRef, watch } from 'vue';
import { UiButton, UiField } from '../../ui';
import { FORM_STATE } from '../../ui/form-state';
import ColumnRow from './ColumnRow.vue';

const { input, name } = defineProps<{ input: MappingInput; name: string }>();
const mapping = defineModel<Record<string, string>>({ required: true });

let lastId = 0;
const newRow = (column = '', template = '') => ({ id: ++lastId, column, template });
const rows = ref(Object.entries(mapping.value).map(([column, template]) => newRow(column, template)));
const filled = computed(() =>
  rows.value
    .map(({ column, template }) => [column.trim(), template] as const)
    .filter(([column, template]) => column || template.trim()),
);
watch(filled, (entries) => (mapping.value = Object.fromEntries(entries)));

/** What the server cannot notice once the rows are a record. */
function check(): string | undefined {
  const columns = filled.value.map(([column]) => column);
  if (columns.includes('')) return `Give each ${input.column} a name.`;
  const repeated = columns.find((column, index) => columns.indexOf(column) < index);
  return repeated && `${repeated} is listed twice.`;
}

// Under the mapping's own name, the group would repeat a row's problem. It takes that name only for one of its own.
const form = inject(FORM_STATE);
const groupName = computed(() =>
  form?.problems.some(({ field }) => field === name) ? name : `${name}-rows`,
);

const list = useTemplateRef('list');
async function add() {
  rows.value.push(newRow());
  await nextTick();
  list.value?.lastElementChild?.querySelector('input')?.focus();
}

const noun = computed(() => input.column.replace(/^./, (letter) => letter.toUpperCase()));
</script>

<template>
  <UiField :name="groupName" :label="input.label" :hint="input.help" :check group>
    <div ref="list" class="stack tight">
      <ColumnRow
        v-for="(row, index) in rows"
        :key="row.id"
        v-model:column="row.column"
        v-model:template="row.template"
        :mapping-name="name"
        :title="`${noun} ${index + 1}`"
        @remove="rows.splice(index, 1)"
      />
    </div>
    <div><UiButton small :icon="Plus" @click="add">Add {{ input.column }}</UiButton></div>
  </UiField>
</template>
