<script setup lang="ts" generic="Value extends string">
import { useId } from 'vue';
import { fieldProps, type FieldProps } from './field-props';
import UiField from './UiField.vue';

const { options, ...field } = defineProps<
  FieldProps & { options: readonly { value: Value; label: string; hint: string }[] }
>();
const model = defineModel<Value>();
const id = useId();
</script>

<template>
  <UiField v-bind="fieldProps(field)" group>
    <div class="options">
      <label v-for="option in options" :key="option.value" class="option">
        <slot name="picture" :value="option.value" />
        <input v-model="model" type="radio" :name="id" :value="option.value" />
        <span class="label">{{ option.label }}</span>
        <span class="hint muted">{{ option.hint }}</span>
      </label>
    </div>
  </UiField>
</template>

<style scoped>
.options {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
  gap: var(--space-2);
}

.option {
  display: grid;
  grid-template-columns: auto 1fr;
  align-content: start;
  align-items: center;
  gap: 2px var(--space-2);
  padding: 10px var(--space-3);
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  cursor: pointer;

  &:has(:checked) {
    border-color: var(--accent-solid);
    background: var(--accent-soft);
  }
}

input {
  accent-color: var(--accent-solid);
}

.hint {
  grid-column: 2;
  font-size: var(--text-xs);
}
</style>
