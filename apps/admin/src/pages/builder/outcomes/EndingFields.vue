<script setup lang="ts">
import type { Ending } from '@waybill/domain';
import { readAsAnswer } from '../../../typed-text/readers';
import { useEditor } from '../editor';
import QuotingInput from '../questions/QuotingInput.vue';
import SchedulerFields from './SchedulerFields.vue';

defineProps<{ path: string; usualTitle: string }>();
const ending = defineModel<Partial<Ending>>();
const editor = useEditor();

const set = (changes: Partial<Ending>) => (ending.value = { ...ending.value, ...changes });

function completeAddress() {
  // Completing would encode the braces of a quote, so what follows the site is then left as it is.
  const typed = ending.value?.redirectUrl ?? '';
  const [, site = typed, rest = ''] = /^((?:\w+:\/\/)?[^/?#{]+)([/?#].*\{\{.*)$/.exec(typed) ?? [];
  const value = readAsAnswer('url', site);
  if (typeof value === 'string') editor.history.amend(() => set({ redirectUrl: value + rest }));
}
</script>

<template>
  <QuotingInput
    :model-value="ending?.title"
    :name="`${path}.title`"
    label="Ending title"
    :placeholder="usualTitle"
    autocomplete="off"
    dir="auto"
    @update:model-value="set({ title: $event })"
  />
  <QuotingInput
    :model-value="ending?.message"
    :name="`${path}.message`"
    label="Ending message"
    :rows="2"
    dir="auto"
    optional
    @update:model-value="set({ message: $event })"
  />
  <SchedulerFields
    :model-value="ending?.scheduler"
    :path="`${path}.scheduler`"
    @update:model-value="set({ scheduler: $event })"
  />
  <QuotingInput
    :model-value="ending?.redirectUrl"
    :name="`${path}.redirectUrl`"
    label="Redirect to"
    placeholder="https://example.com/thanks"
    :hint="`Respondents go there as soon as ${ending?.scheduler ? 'they have booked' : 'their answers are stored'}.`"
    address
    inputmode="url"
    autocomplete="off"
    optional
    @update:model-value="set({ redirectUrl: $event })"
    @change="completeAddress"
  />
</template>
