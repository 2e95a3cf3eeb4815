<script setup lang="ts">
import { useForm } from '@waybill/sdk/vue';
import type upgrade from './form';
import LabelledInput from './LabelledInput.vue';

async function identity() {
  const response = await fetch('/identity');
  if (!response.ok) throw new Error(`The backend answered ${response.status}.`);
  return response.text();
}

const form = useForm<typeof upgrade>({
  server: import.meta.env.VITE_WAYBILL_URL,
  form: 'upgrade-request',
  identity,
});
</script>

<template>
  <form v-bind="form.formProps">
    <h1 v-bind="form.headingProps">{{ form.ending?.title ?? form.step?.title ?? 'Upgrade' }}</h1>
    <template v-if="form.step">
      <LabelledInput :field="form.field('company')" />
      <LabelledInput :field="form.field('seats')" />
      <LabelledInput :field="form.field('sso')" />
      <button v-bind="form.submitButton.props">{{ form.submitButton.label }}</button>
      <button v-if="form.backButton" v-bind="form.backButton.props">{{ form.backButton.label }}</button>
    </template>
    <p v-bind="form.noticeProps">{{ form.notice }}</p>
  </form>
</template>

<style scoped>
form {
  display: grid;
  gap: 1rem;
  max-width: 24rem;
  margin: 2rem auto;
  font-family: system-ui, sans-serif;
}

button {
  padding: 0.5rem;
  font: inherit;
}
</style>
