<script setup lang="ts">
import type { TargetView } from '../src/view';
import { kindOf, UiDialog, UiEmpty } from './admin';

defineProps<{ target: TargetView; title: string; count: string }>();
defineEmits<{ close: [] }>();
</script>

<template>
  <UiDialog
    size="drawer"
    :title
    :description="`${count} at the far end. The newest come first.`"
    @close="$emit('close')"
  >
    <ul v-if="target.arrivals.length > 0" class="stack" tabindex="0" aria-label="Arrivals">
      <li
        v-for="({ facts }, index) in target.arrivals"
        :key="target.arrivedCount - index"
        class="card padded"
      >
        <dl class="small">
          <template v-for="[label, value] in facts" :key="label">
            <dt class="muted">{{ label }}</dt>
            <dd>{{ value }}</dd>
          </template>
        </dl>
      </li>
    </ul>
    <UiEmpty v-else :icon="kindOf(target.card).icon" title="Nothing has arrived">
      On the sample site, join the workshop as a group.
    </UiEmpty>
  </UiDialog>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: minmax(90px, 1fr) 2.4fr;
  gap: 6px var(--space-4);
  overflow-wrap: anywhere;
}

dd {
  white-space: pre-wrap;
}
</style>
