<script setup lang="ts">
import { useTemplateRef } from 'vue';
import { UiInput, UiMenuItem } from '../../ui';
import InsertBeside from './InsertBeside.vue';
import type { TextControl } from './insertion';
import PlaceholderMenu from './PlaceholderMenu.vue';
import { ALL_ANSWERS } from './placeholders';
import { useTemplateControl } from './useTemplateControl';

defineOptions({ inheritAttrs: false });
defineProps<{
  label: string;
  /** Text of several lines that people will read, and not a value for a program. */
  message?: boolean;
}>();
const text = defineModel<string>({ required: true });

const root = useTemplateRef('root');
const { type, insert, straighten } = useTemplateControl(() =>
  root.value?.querySelector<TextControl>('.control'),
);
</script>

<template>
  <div ref="root" @input.capture="straighten">
    <InsertBeside>
      <UiInput v-model="text" :label :rows="message ? 5 : undefined" autocomplete="off" v-bind="$attrs" />
      <template #menu>
        <PlaceholderMenu :into="label" :answers-as="message ? 'texts' : 'answers'" @pick="insert">
          <UiMenuItem v-if="message" @select="type(ALL_ANSWERS)">Every answer, a line each</UiMenuItem>
        </PlaceholderMenu>
      </template>
    </InsertBeside>
  </div>
</template>
