<script setup lang="ts">
import { X } from '@lucide/vue';
import {
  DialogContent,
  DialogDescription,
  DialogOverlay,
  DialogPortal,
  DialogRoot,
  DialogTitle,
} from 'reka-ui';
import UiButton from './UiButton.vue';

// Open for as long as it is rendered: show it with `v-if`, and stop on `close`.
defineOptions({ inheritAttrs: false });
const { size = 'small', persistent } = defineProps<{
  title: string;
  description?: string;
  /** A drawer slides in from the side, at full height. */
  size?: 'small' | 'medium' | 'large' | 'wide' | 'drawer';
  /** A stray press outside does not close it, as it holds something that would be lost. */
  persistent?: boolean;
}>();
const emit = defineEmits<{ close: [] }>();

function focusFirst(event: Event) {
  event.preventDefault();
  const dialog = event.target as HTMLElement;
  (dialog.querySelector<HTMLElement>('[autofocus]') ?? dialog).focus();
}
</script>

<template>
  <DialogRoot open @update:open="emit('close')">
    <DialogPortal>
      <DialogOverlay class="dialog-overlay" />
      <DialogContent
        class="dialog"
        :data-size="size"
        v-bind="{ ...(description ? {} : { 'aria-describedby': undefined }), ...$attrs }"
        @open-auto-focus="focusFirst"
        @pointer-down-outside="persistent && $event.preventDefault()"
      >
        <div class="dialog-header">
          <div class="grow stack tight">
            <DialogTitle>{{ title }}</DialogTitle>
            <DialogDescription v-if="description" class="muted">{{ description }}</DialogDescription>
          </div>
          <UiButton variant="ghost" small :icon="X" label="Close" @click="emit('close')" />
        </div>
        <div v-if="$slots.default" class="dialog-body"><slot /></div>
        <div v-if="$slots.footer" class="dialog-footer row wrap"><slot name="footer" /></div>
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.dialog-overlay {
  --appear-from: none;
  position: fixed;
  z-index: var(--layer-dialog);
  inset: 0;
  background: var(--overlay);
  animation: appear 0.15s ease-out;
}

.dialog {
  --inset: min(var(--space-5), var(--gutter));
  position: fixed;
  z-index: var(--layer-dialog);
  inset: 8dvh 0 auto;
  display: flex;
  flex-direction: column;
  width: min(var(--width, 460px), 100vw - var(--space-4));
  max-height: 86dvh;
  margin-inline: auto;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  outline: none;
  background: var(--surface);
  box-shadow: var(--shadow-raised);
  animation: appear 0.15s ease-out;

  &[data-size='medium'] {
    --width: 580px;
  }

  &[data-size='large'] {
    --width: 780px;
  }

  &[data-size='wide'] {
    --width: 1080px;
  }

  &[data-size='drawer'] {
    --appear-from: translateX(24px);
    inset: 0 0 0 auto;
    width: min(640px, 100vw);
    max-height: none;
    border-width: 0 0 0 1px;
    border-radius: 0;
  }
}

.dialog-header {
  display: flex;
  gap: var(--space-3);
  padding: 20px var(--inset) var(--space-4);
}

.dialog-body {
  flex: 1 1 auto;
  padding: var(--space-1) var(--inset) var(--inset);
  overflow-y: auto;
}

.dialog-footer {
  justify-content: flex-end;
  padding: var(--space-3) var(--inset);
  border-top: 1px solid var(--border);
  background: var(--surface-sunken);
}
</style>
