<script setup lang="ts" generic="Value extends string | number">
import { useTemplateRef } from 'vue';
import { fieldProps, type FieldProps } from './field-props';
import UiField from './UiField.vue';

defineOptions({ inheritAttrs: false });
const {
  type = 'text',
  rows,
  ...field
} = defineProps<
  FieldProps & {
    type?: string;
    /** Makes it a textarea. */
    rows?: number;
  }
>();
const model = defineModel<Value>();
const input = useTemplateRef('input');

// Chromium's own email box rewrites the domain, and so turns straße.example into another one, strasse.example.
const EMAIL_BOX = { type: 'text', inputmode: 'email', autocapitalize: 'none', spellcheck: false } as const;

// A half-typed date or number reaches the model as blank, which would pass for "left empty".
function check() {
  if (!input.value?.validity.badInput) return field.check?.();
  return `This ${type === 'datetime-local' ? 'date and time' : type} is incomplete.`;
}
</script>

<template>
  <UiField v-slot="{ control }" v-bind="fieldProps(field)" :check>
    <textarea v-if="rows" v-model="model" class="control" :rows v-bind="{ ...control, ...$attrs }" />
    <input
      v-else
      ref="input"
      v-model="model"
      class="control"
      v-bind="{ ...(type === 'email' ? EMAIL_BOX : { type }), ...control, ...$attrs }"
    />
  </UiField>
</template>
