<script setup lang="ts">
import type { ColumnRole, ImportColumn, ImportPreview } from '@waybill/contracts';
import { ATTRIBUTION_DETAILS, USUAL_UTM } from '@waybill/domain';
import { computed } from 'vue';
import { plural } from '../../../format/numbers';
import { UiSelect } from '../../../ui';

const ROLES: Record<ColumnRole, string> = {
  extra: 'Keep as an extra answer',
  skip: 'Leave out',
  submittedAt: 'Time submitted',
  createdAt: 'Time first received',
  id: 'ID, to tell duplicates',
  phase: 'Partial or complete',
  score: 'Score',
  outcome: 'Outcome',
  language: 'Response language',
  otherAnswers: 'Waybill’s “Other answers”',
  otherUtm: 'Waybill’s “Other UTM”',
};

const { preview } = defineProps<{ preview: ImportPreview }>();
const mapping = defineModel<Record<string, string>>({ required: true });

const targets = computed(() => {
  const { fields, columns } = preview;
  const isShared = (label: string) => fields.filter((field) => field.label === label).length > 1;
  const tags = [...USUAL_UTM.map((name) => `utm.${name}`), ...columns.map(({ target }) => target)];
  return [
    ...fields.map(({ key, label }) => ({
      value: `answers.${key}`,
      label: `Field: ${label}${isShared(label) ? ` (${key})` : ''}`,
    })),
    ...Object.entries(ROLES).map(([value, label]) => ({ value, label })),
    ...[...new Set(tags)].flatMap((value) =>
      value.startsWith('utm.') ? { value, label: `UTM: ${value.slice(4)}` } : [],
    ),
    ...ATTRIBUTION_DETAILS.map(({ key, label }) => ({ value: `attribution.${key}`, label })),
  ];
});

const tally = computed(() => {
  const going = (start: string) => preview.columns.filter(({ target }) => target.startsWith(start)).length;
  return [
    `Into fields: ${going('answers.')} of ${plural(preview.columns.length, 'column')}.`,
    going('extra') > 0 && `Kept as extra answers: ${going('extra')}.`,
    going('skip') > 0 && `Left out: ${going('skip')}.`,
  ]
    .filter(Boolean)
    .join(' ');
});

const nameOf = ({ number, heading }: ImportColumn) => heading || `Column ${number}`;

/** A target that takes one column moves here from wherever it was chosen before. */
function choose({ number }: ImportColumn, target = 'extra') {
  const takesSeveral =
    ['extra', 'skip'].includes(target) ||
    preview.fields.some(({ key, takesSeveral }) => takesSeveral && target === `answers.${key}`);
  const others = Object.entries(mapping.value).map(([other, each]) => [
    other,
    each === target && !takesSeveral ? 'extra' : each,
  ]);
  mapping.value = { ...(Object.fromEntries(others) as Record<string, string>), [number]: target };
}
</script>

<template>
  <section class="stack tight">
    <h3>Columns</h3>
    <p class="small muted">{{ tally }}</p>
    <ol class="columns">
      <li v-for="column in preview.columns" :key="column.number">
        <div class="about">
          <bdi class="heading">{{ nameOf(column) }}</bdi>
          <p class="small muted truncate">{{ column.samples.join(' · ') || 'Blank in the first rows' }}</p>
        </div>
        <UiSelect
          :model-value="mapping[column.number] ?? column.target"
          :label="`Column ${column.number}: ${nameOf(column)}`"
          hide-label
          :options="targets"
          @update:model-value="choose(column, $event)"
        />
      </li>
    </ol>
  </section>
</template>

<style scoped>
.columns {
  border: 1px solid var(--border);
  border-radius: var(--radius);
}

li {
  position: relative;
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(240px, 100%), 1fr));
  gap: var(--space-1) var(--space-3);
  align-items: center;
  padding: var(--space-2) var(--space-3);

  + li {
    border-top: 1px solid var(--border);
  }
}

.about {
  min-width: 0;
}

.heading {
  font-weight: 500;
}
</style>
