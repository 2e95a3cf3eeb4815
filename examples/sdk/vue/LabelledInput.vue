<script setup lang="ts">
import type { FieldApi } from '@waybill/sdk/vue';

defineProps<{ field?: FieldApi }>();
</script>

<template>
  <div v-if="field">
    <label v-bind="field.labelProps">{{ field.label }}</label>
    <input v-bind="field.inputProps" />
    <p v-if="field.error" v-bind="field.errorProps">{{ field.error }}</p>
  </div>
</template>

<style scoped>
input[type='text'] {
  box-sizing: border-box;
  width: 100%;
  padding: 0.5rem;
  font: inherit;
}

input[type='checkbox'] {
  margin-left: 0.5rem;
}

p {
  margin: 0.25rem 0 0;
  color: firebrick;
}
</style>
