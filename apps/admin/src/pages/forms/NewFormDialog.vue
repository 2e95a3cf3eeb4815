<script setup lang="ts">
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import { api } from '../../api/client';
import { UiFormDialog, UiInput, UiRadioCards } from '../../ui';
import NewActionDialog from './pasted-html/NewActionDialog.vue';
import PastedHtmlFields from './pasted-html/PastedHtmlFields.vue';
import { usePastedForm, type CreatedForm } from './pasted-html/usePastedForm';
import { addCover } from './template-artwork';
import TemplateSample from './TemplateSample.vue';
import { TEMPLATES, type Template } from './templates';

type Choice = keyof typeof TEMPLATES | 'html';
const CHOICES: { value: Choice; label: string; hint: string }[] = [
  ...Object.entries(TEMPLATES).map(([value, { name, hint }]) => ({
    value: value as Choice,
    label: name,
    hint,
  })),
  { value: 'html', label: 'Paste HTML', hint: 'Move a form that is already on your site.' },
];

defineEmits<{ close: [] }>();
const router = useRouter();
const name = ref('');
const chosen = ref<Choice>('lead');
const pasting = usePastedForm();
const moved = ref<CreatedForm>();

function usualName() {
  if (chosen.value === 'html') return pasting.usualName;
  return chosen.value === 'blank' ? 'Untitled form' : TEMPLATES[chosen.value].name;
}

async function create() {
  if (chosen.value === 'html') {
    moved.value = await pasting.create(name.value.trim() || usualName());
    return;
  }
  const { definition, artwork }: Template = TEMPLATES[chosen.value];
  const { id } = await api.post('/api/v1/forms', {
    body: {
      ...definition,
      name: name.value.trim() || usualName(),
      published: false,
    },
  });
  // The form is whole without it, and a second try would make a second form.
  if (artwork) await addCover(id, definition, artwork).catch(() => undefined);
  await router.push(`/forms/${id}/build`);
  return 'Form created';
}
</script>

<template>
  <NewActionDialog v-if="moved" :form="moved" @close="$emit('close')" />
  <UiFormDialog
    v-else
    size="medium"
    title="New form"
    :description="
      chosen === 'html'
        ? 'It is published at once, so that your page can post to it.'
        : 'You can change everything next. Nobody sees it until you publish.'
    "
    action="Create form"
    :submit="create"
    @close="$emit('close')"
  >
    <UiInput
      v-model="name"
      name="name"
      label="Name"
      :placeholder="usualName()"
      autocomplete="off"
      autofocus
    />
    <UiRadioCards v-model="chosen" label="Start with" :options="CHOICES">
      <!-- The box for pasted HTML needs their room. -->
      <template v-if="chosen !== 'html'" #picture="{ value }">
        <TemplateSample v-if="value !== 'html' && value !== 'blank'" :template="TEMPLATES[value]" />
      </template>
    </UiRadioCards>
    <PastedHtmlFields
      v-if="chosen === 'html'"
      v-model:markup="pasting.markup"
      v-model:index="pasting.index"
      v-model:backend="pasting.backend"
      :pasting
    />
  </UiFormDialog>
</template>
