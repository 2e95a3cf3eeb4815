<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { nextTick, ref, useTemplateRef, watch } from 'vue';
import { UiButton, UiField } from '../../ui';
import { headersFrom, rowsFrom, rowsProblem } from './header-rows';

const { namePlaceholder = 'Authorization' } = defineProps<{ namePlaceholder?: string }>();
const headers = defineModel<Record<string, string>>({ required: true });
const rows = ref(rowsFrom(headers.value));
const nameInputs = useTemplateRef('nameInputs');
watch(rows, () => (headers.value = headersFrom(rows.value)), { deep: true });

async function add() {
  rows.value.push({ name: '', value: '' });
  await nextTick();
  nameInputs.value?.at(-1)?.focus();
}
</script>

<template>
  <UiField
    name="headerRows"
    label="Custom headers"
    hint="Values are stored encrypted and never shown again. A masked value stays as it is, unless the URL moves to another host."
    :check="() => rowsProblem(rows)"
    group
  >
    <UiField
      v-for="(row, index) in rows"
      :key="index"
      v-slot="{ control }"
      :name="`config.headers.${row.name.trim()}`"
      :label="`Header ${index + 1} value`"
      hide-label
    >
      <div class="row">
        <input
          ref="nameInputs"
          v-model="row.name"
          class="control"
          :placeholder="namePlaceholder"
          autocomplete="off"
          autocapitalize="off"
          :name="control.name"
          :aria-label="`Header ${index + 1} name`"
        />
        <input
          v-model="row.value"
          class="control"
          placeholder="Value"
          autocomplete="off"
          autocapitalize="off"
          spellcheck="false"
          v-bind="control"
        />
        <UiButton
          variant="ghost"
          :icon="X"
          :label="`Remove header ${index + 1}`"
          @click="rows.splice(index, 1)"
        />
      </div>
    </UiField>
    <div><UiButton small :icon="Plus" @click="add">Add header</UiButton></div>
  </UiField>
</template>
