<script setup lang="ts">
import type { DefinitionChange } from '@waybill/domain';
import { UiBadge } from '../../../ui';

defineProps<{ change: DefinitionChange }>();

const BADGES = {
  added: { tone: 'success', words: 'Added' },
  removed: { tone: 'danger', words: 'Removed' },
  moved: { tone: 'accent', words: 'Moved' },
} as const;
</script>

<template>
  <p v-if="change.kind === 'changed'" class="line">
    <span class="muted">{{ change.part }}: </span>
    <template v-if="change.before"
      ><span class="sr-only">was </span><del dir="auto">{{ change.before }}</del> →
    </template>
    <span class="sr-only">is </span>
    <ins v-if="change.after" dir="auto">{{ change.after }}</ins>
    <span v-else class="muted">not set</span>
  </p>
  <template v-else-if="change.kind === 'more'">
    <p v-if="change.part" class="muted">There are {{ change.part }}.</p>
  </template>
  <p v-else>
    <UiBadge :tone="BADGES[change.kind].tone">{{ BADGES[change.kind].words }}</UiBadge>
    {{ change.part }}
    <span class="muted">{{
      change.kind === 'moved' ? `from ${change.before} to ${change.after}` : (change.after ?? change.before)
    }}</span>
  </p>
</template>

<style scoped>
.line::first-letter {
  text-transform: uppercase;
}

del,
ins {
  padding: 1px 4px;
  border-radius: 4px;
  text-decoration: none;
  box-decoration-break: clone;
}

del {
  background: var(--danger-soft);
}

ins {
  background: var(--success-soft);
}
</style>
