<script setup lang="ts">
import { useId } from 'vue';
import TypedInput from '../../../typed-text/TypedInput.vue';
import { bindTyped } from '../../../typed-text/unreadable';
import { useEditor } from '../editor';
import LanguageList from './LanguageList.vue';
import { readLanguage } from './read-language';

defineProps<{ label: string }>();
const editor = useEditor();
const list = useId();
</script>

<template>
  <div>
    <TypedInput
      v-bind="bindTyped(editor.definition, 'language')"
      name="language"
      :label
      placeholder="en"
      :list
      :read="readLanguage"
    />
    <LanguageList :id="list" />
  </div>
</template>
