<script setup lang="ts">
import { useField } from '@waybill/sdk/vue';

const props = defineProps<{ name: string }>();
const field = useField(() => props.name);
</script>

<template>
  <p v-if="field?.control === 'paragraph'" v-bind="field.labelProps">{{ field.label }}</p>
  <div v-else-if="field">
    <label v-bind="field.labelProps">{{ field.label }}</label>
    <p v-if="field.description" v-bind="field.descriptionProps">{{ field.description }}</p>
    <textarea v-if="field.control === 'textarea'" v-bind="field.inputProps" />
    <select v-else-if="field.control === 'select'" v-bind="field.inputProps">
      <option value="">{{ field.placeholder }}</option>
      <option v-for="option in field.options" :key="option.value" v-bind="option.props">
        {{ option.label }}
      </option>
    </select>
    <div v-else-if="field.options.length > 0" v-bind="field.controlProps">
      <label v-for="option in field.options" :key="option.value">
        <input v-bind="option.props" />{{ option.label }}
      </label>
    </div>
    <input v-else v-bind="field.inputProps" />
    <input v-if="field.otherProps" v-bind="field.otherProps" />
    <button v-if="field.clearButton" v-bind="field.clearButton.props">{{ field.clearButton.label }}</button>
    <p v-if="field.limits" v-bind="field.limitsProps">{{ field.limits }}</p>
    <ul v-if="field.limits" aria-live="polite">
      <li v-for="file in field.files" :key="file.id">
        {{ file.statusText }}
        <button v-for="button in file.buttons" :key="button.action" v-bind="button.props">
          {{ button.label }}
        </button>
      </li>
    </ul>
    <p v-if="field.error" v-bind="field.errorProps">{{ field.error }}</p>
  </div>
</template>
