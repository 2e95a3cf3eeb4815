<script setup lang="ts">
import type { DefinitionChange } from '@waybill/domain';
import { computed } from 'vue';
import { useApiQuery } from '../../../queries/useApiQuery';
import { changesQuery, type Side } from '../../../queries/versions';
import { UiLoaded } from '../../../ui';
import { useCurrentForm } from '../../form/current-form';
import ChangeLine from './ChangeLine.vue';

const { from, to } = defineProps<{ from: Side; to: Side }>();
const { form } = useCurrentForm();
const compared = useApiQuery(() => changesQuery({ id: form.value.id, from, to }));

const bySubject = computed(() => {
  const groups: { subject: string; changes: DefinitionChange[] }[] = [];
  for (const change of compared.data?.changes ?? []) {
    const last = groups.at(-1);
    if (last?.subject === change.subject) last.changes.push(change);
    else groups.push({ subject: change.subject, changes: [change] });
  }
  return groups;
});
const nameOf = (side: Side) => (side === 'draft' ? 'the draft' : `version ${side}`);
</script>

<template>
  <UiLoaded :query="compared" what="the changes">
    <p v-if="bySubject.length === 0" class="muted small">
      Nothing differs between {{ nameOf(from) }} and {{ nameOf(to) }}.
    </p>
    <div v-else class="stack tight">
      <p class="muted small">
        {{
          from === 'draft'
            ? `What restoring ${nameOf(to)} would change in the draft:`
            : `Changes since ${nameOf(from)}:`
        }}
      </p>
      <ul class="subjects small">
        <li v-for="({ subject, changes }, index) in bySubject" :key="index" class="stack tight">
          <strong>{{ subject }}</strong>
          <ChangeLine v-for="(change, line) in changes" :key="line" :change />
        </li>
      </ul>
    </div>
  </UiLoaded>
</template>

<style scoped>
.subjects {
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface-sunken);

  > li {
    padding: var(--space-2) var(--space-3);
  }

  > li + li {
    border-top: 1px solid var(--border);
  }
}
</style>
