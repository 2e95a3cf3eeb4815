<script setup lang="ts">
import { readNumber, writeNumber, type NumberLimits, type ParsedText } from '../typed-text/readers';
import TypedInput from '../typed-text/TypedInput.vue';

// A text box, because a browser's number box drops a decimal comma and so turns 1,5 into 15.
const { blank, ...limits } = defineProps<
  NumberLimits & {
    label: string;
    /** What an empty box stands for, where a number is needed. */
    blank?: number;
  }
>();
const model = defineModel<number>();

function read(text: string): ParsedText<number> {
  const reading = readNumber(text, limits);
  return 'problem' in reading ? reading : { value: reading.value ?? blank };
}
</script>

<template>
  <TypedInput v-model="model" :label :read :write="writeNumber" :placeholder="blank?.toString()" />
</template>
