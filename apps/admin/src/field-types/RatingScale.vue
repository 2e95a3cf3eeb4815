<script setup lang="ts">
import { ratingScale, type Field } from '@waybill/domain';
import InputRow from '../pages/builder/parts/InputRow.vue';
import { UiInput, UiSelect } from '../ui';

defineProps<{ path: string }>();
const field = defineModel<Field>({ required: true });

const choices = (...numbers: number[]) => numbers.map((value) => ({ value, label: String(value) }));
</script>

<template>
  <InputRow>
    <UiSelect
      :model-value="ratingScale(field).min"
      :name="`${path}.min`"
      label="Scale starts at"
      :options="choices(0, 1)"
      @update:model-value="field.min = $event"
    />
    <UiSelect
      :model-value="ratingScale(field).max"
      :name="`${path}.max`"
      label="Scale ends at"
      :options="choices(2, 3, 4, 5, 6, 7, 8, 9, 10)"
      @update:model-value="field.max = $event"
    />
  </InputRow>
  <InputRow>
    <UiInput
      v-model="field.minLabel"
      :name="`${path}.minLabel`"
      label="Low end means"
      placeholder="Not likely"
      autocomplete="off"
      dir="auto"
      optional
    />
    <UiInput
      v-model="field.maxLabel"
      :name="`${path}.maxLabel`"
      label="High end means"
      placeholder="Very likely"
      autocomplete="off"
      dir="auto"
      optional
    />
  </InputRow>
</template>
