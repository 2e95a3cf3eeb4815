<script setup lang="ts">
import { ChevronRight } from '@lucide/vue';

defineProps<{ title?: string }>();
const open = defineModel<boolean>('open', { default: false });
</script>

<template>
  <details :open @toggle="open = ($event.target as HTMLDetailsElement).open">
    <summary class="row">
      <ChevronRight class="chevron muted" />
      <slot name="summary"><span class="label">{{ title }}</span></slot>
    </summary>
    <div class="content stack"><slot /></div>
  </details>
</template>

<style scoped>
summary {
  min-height: var(--control-height-small);
  border-radius: var(--radius);
  list-style: none;

  &::-webkit-details-marker {
    display: none;
  }
}

.chevron {
  transition: rotate 0.12s;
}

[open] > summary > .chevron {
  rotate: 90deg;
}

.content {
  padding-block: var(--space-3) var(--space-1);
}
</style>
