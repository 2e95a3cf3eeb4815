<script setup lang="ts">
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import { api } from '../../api/client';
import { UiFormDialog, UiInput, UiRadioCards } from '../../ui';
import { TEMPLATES } from './templates';

type Choice = keyof typeof TEMPLATES;
const CHOICES = Object.entries(TEMPLATES).map(([value, { name, hint }]) => ({
  value: value as Choice,
  label: name,
  hint,
}));

const router = useRouter();
const name = ref('');
const chosen = ref<Choice>('lead');

const usualName = () => (chosen.value === 'blank' ? 'Untitled form' : TEMPLATES[chosen.value].name);

async function create() {
  const { id } = await api.post('/api/v1/forms', {
    body: {
      ...TEMPLATES[chosen.value].definition,
      name: name.value.trim() || usualName(),
      published: false,
    },
  });
  await router.push(`/forms/${id}/build`);
  return 'Form created';
}
</script>

<template>
  <UiFormDialog
    size="medium"
    title="New form"
    description="You can change everything next. Nobody sees it until you publish."
    action="Create form"
    :submit="create"
  >
    <UiInput
      v-model="name"
      name="name"
      label="Name"
      :placeholder="usualName()"
      autocomplete="off"
      autofocus
    />
    <UiRadioCards v-model="chosen" label="Start with" :options="CHOICES" />
  </UiFormDialog>
</template>
