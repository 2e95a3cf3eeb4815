<script setup lang="ts" generic="Value">
import { useId } from 'vue';
import { UiInput } from '../ui';
import type { ParsedText } from './readers';
import type { Unreadable } from './unreadable';
import { useTypedText } from './useTypedText';

// A box whose text has to be read. While it cannot be, the box says why and no `UiForm` around it is sent.
const { read, write, check } = defineProps<{
  label: string;
  read: (text: string) => ParsedText<Value>;
  write?: (value: Value) => string;
  name?: string;
  error?: string;
  check?: () => string | undefined;
  /** Leaves showing and checking the problem to what is around it. */
  quiet?: boolean;
}>();
const value = defineModel<Value>();
const unreadable = defineModel<Unreadable>('unreadable');

const id = useId();
const { text, edit, leave } = useTypedText(value, unreadable, (typed) => read(typed), write);
</script>

<template>
  <UiInput
    :model-value="text"
    :label
    :name="quiet ? undefined : (name ?? id)"
    :error="quiet ? undefined : (unreadable?.problem ?? error)"
    :check="() => unreadable?.problem ?? check?.()"
    autocomplete="off"
    data-typed-text
    @update:model-value="edit"
    @blur="leave"
  />
</template>
