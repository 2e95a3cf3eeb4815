<script setup lang="ts">
import type { ShownCustomRequest } from '@waybill/contracts';
import { computed, reactive, ref, watch } from 'vue';
import InputRow from '../../pages/builder/parts/InputRow.vue';
import { UiCheckbox, UiInput, UiSelect } from '../../ui';

const TESTS = [
  { value: 'equal', label: 'is' },
  { value: 'not_equal', label: 'is not' },
  { value: 'present', label: 'is there' },
  { value: 'absent', label: 'is missing' },
] as const;

const rule = defineModel<ShownCustomRequest['replyRule']>({ required: true });

const isOn = ref(rule.value !== null);
const typed = reactive({
  path: rule.value?.path ?? '',
  is: rule.value?.is ?? 'equal',
  value: String(rule.value?.value ?? ''),
});
const compares = computed(() => typed.is === 'equal' || typed.is === 'not_equal');

watch([isOn, typed], () => {
  // Copied from a manual's JSON, a text brings its quotes along.
  const value = typed.value.trim().replace(/^["“](.*)["”]$/, '$1');
  const isGiven = compares.value && typed.value.trim() !== '';
  rule.value = isOn.value ? { path: typed.path, is: typed.is, ...(isGiven && { value }) } : null;
});
</script>

<template>
  <UiCheckbox
    v-model="isOn"
    label="Check the reply"
    hint="For an API that answers 200 to an error, and says so only in its JSON."
  />
  <InputRow v-if="isOn">
    <UiInput
      v-model="typed.path"
      name="config.replyRule.path"
      label="Delivered only if"
      placeholder="result.ok"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
    />
    <UiSelect v-model="typed.is" name="config.replyRule.is" label="Test" :options="TESTS" />
    <UiInput
      v-if="compares"
      v-model="typed.value"
      name="config.replyRule.value"
      label="Value"
      placeholder="true"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
    />
  </InputRow>
</template>
