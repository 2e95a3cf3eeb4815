<script setup lang="ts">
import { ref, useId } from 'vue';
import UiButton from './UiButton.vue';
import UiDialog from './UiDialog.vue';
import UiForm from './UiForm.vue';

const { submit } = defineProps<{
  title: string;
  description?: string;
  size?: 'small' | 'medium' | 'large' | 'wide';
  /** The submit button's words. */
  action: string;
  /** Disables the submit button, and with it the Enter key. */
  notReady?: boolean;
  /** As for `UiForm`. It is up to the caller to close the dialog afterwards. */
  submit: () => Promise<unknown>;
}>();
defineEmits<{ close: [] }>();

const formId = useId();
const busy = ref(false);

function send() {
  busy.value = true;
  return submit().finally(() => (busy.value = false));
}
</script>

<template>
  <UiDialog :title :description :size persistent @close="$emit('close')">
    <UiForm :id="formId" :submit="send"><slot /></UiForm>
    <template #footer>
      <UiButton @click="$emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :form="formId" :busy :disabled="notReady">{{
        action
      }}</UiButton>
    </template>
  </UiDialog>
</template>
