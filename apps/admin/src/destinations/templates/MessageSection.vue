<script setup lang="ts">
import { ref } from 'vue';
import { UiDisclosure } from '../../ui';
import TemplateField from './TemplateField.vue';

// A chat's optional message. The slot is for its preview, which costs nothing while this is folded away.
defineProps<{ name: string; label: string; hint: string }>();
const message = defineModel<string>({ required: true });
const isOpen = ref(message.value !== '');
</script>

<template>
  <UiDisclosure v-model:open="isOpen" title="Write your own message">
    <TemplateField v-model="message" :name :label :hint message dir="auto" />
    <slot v-if="isOpen" />
  </UiDisclosure>
</template>
