<script setup lang="ts">
import { useForm } from '@waybill/sdk/vue';
import { computed } from 'vue';
import { report, type Settings } from '../settings';
import FormQuestion from './FormQuestion.vue';

const { settings } = defineProps<{ settings: Settings }>();
const form = useForm(() => {
  const { token, tag } = settings;
  return {
    ...settings.options,
    identity: token && (() => token),
    onComplete: ({ answers }) => report('complete', answers, tag),
  };
});
const keys = computed(() => settings.keys ?? form.step?.fields.map(({ key }) => key));
const seats = computed(() => form.field('seats'));
</script>

<template>
  <form v-bind="form.formProps">
    <h2 v-bind="form.headingProps">{{ form.ending?.title ?? form.step?.title ?? 'Our form' }}</h2>
    <template v-if="form.step">
      <p>{{ form.step.progress }}</p>
      <FormQuestion v-for="key in keys" :key="key" :name="key" />
      <div v-if="settings.keys && seats">
        <label v-bind="seats.labelProps">{{ seats.label }}</label>
        <input v-bind="seats.controlProps" :value="`${seats.value ?? 0} seats`" readonly />
        <button type="button" @click="seats.setValue(Number(seats.value ?? 0) + 1)">More</button>
      </div>
      <input v-bind="form.honeypotProps" />
      <button v-bind="form.submitButton.props">{{ form.submitButton.label }}</button>
      <button v-if="form.backButton" v-bind="form.backButton.props">{{ form.backButton.label }}</button>
    </template>
    <p v-bind="form.noticeProps">{{ form.notice }}</p>
    <button v-if="form.restartButton" v-bind="form.restartButton.props">
      {{ form.restartButton.label }}
    </button>
  </form>
  <form v-if="form.later?.offered" v-bind="form.later.formProps">
    <label v-bind="form.later.labelProps">{{ form.later.label }}</label>
    <p v-bind="form.later.descriptionProps">{{ form.later.description }}</p>
    <input v-bind="form.later.inputProps" />
    <button v-bind="form.later.sendButton.props">{{ form.later.sendButton.label }}</button>
    <p v-bind="form.later.messageProps">{{ form.later.message }}</p>
  </form>
</template>
