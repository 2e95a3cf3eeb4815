<script setup lang="ts">
import { RotateCw, ShieldCheck, Trash2, X } from '@lucide/vue';
import type { Submission } from '@waybill/contracts';
import { useAction } from '../../composables/useAction';
import { count } from '../../format/numbers';
import { UiButton } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { deleteResponses, markNotSpam, retryFailed } from './actions';
import { useFilters } from './useFilters';

const { selected } = defineProps<{ selected: Submission[] }>();
const emit = defineEmits<{ clear: [] }>();
const { form } = useCurrentForm();
const { spam } = useFilters();

function onSelected(act: (formId: string, ids: string[]) => Promise<string | undefined>) {
  return useAction(async () => {
    const report = await act(
      form.value.id,
      selected.map(({ id }) => id),
    );
    if (report) emit('clear');
    return report;
  });
}
const retry = onSelected(retryFailed);
const rescue = onSelected(markNotSpam);
const remove = onSelected(deleteResponses);
</script>

<template>
  <div class="bar card row wrap small" role="group" aria-label="Selected responses">
    <UiButton small variant="ghost" :icon="X" label="Clear selection" @click="emit('clear')" />
    <strong class="count" role="status">{{ count(selected.length) }} selected</strong>
    <div class="actions row">
      <UiButton v-if="spam" small :icon="ShieldCheck" :busy="rescue.busy" @click="rescue.run()"
        >Not spam</UiButton
      >
      <UiButton v-else small :icon="RotateCw" :busy="retry.busy" @click="retry.run()">Retry failed</UiButton>
      <UiButton small :icon="Trash2" :busy="remove.busy" @click="remove.run()">Delete</UiButton>
    </div>
  </div>
</template>

<style scoped>
.bar {
  position: sticky;
  bottom: var(--space-4);
  align-self: center;
  justify-content: center;
  padding: var(--space-2);
  border-color: var(--border-strong);
  background: var(--surface-raised);
  box-shadow: var(--shadow-raised);
}

.count {
  margin-right: var(--space-2);
}

@media (width < 420px) {
  .actions :deep(svg:not(.spin)) {
    display: none;
  }
}
</style>
