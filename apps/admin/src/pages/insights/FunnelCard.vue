<script setup lang="ts">
import type { Insights } from '@waybill/contracts';
import { computed } from 'vue';
import { count } from '../../format/numbers';
import { UiBadge, UiSection } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { stagesOf } from './funnel';

const { insights } = defineProps<{ insights: Insights }>();
const { form } = useCurrentForm();

const stages = computed(() => {
  const { ending, outcomes = [] } = form.value.definition;
  return stagesOf(insights, Boolean(ending?.scheduler) || outcomes.some((each) => each.ending?.scheduler));
});
const widest = computed(() => Math.max(1, ...stages.value.map((stage) => stage.count)));
const width = (part: number) => ({ width: `${(100 * part) / widest.value}%` });
</script>

<template>
  <UiSection
    class="card padded"
    title="Funnel"
    description="How far people come, and whether their answers arrive."
  >
    <ol class="stages small">
      <li v-for="(stage, place) in stages" :key="place" :class="{ indented: stage.indented }">
        <bdi class="name truncate" :title="stage.label">{{ stage.label }}</bdi>
        <strong class="count">{{ count(stage.count) }}</strong>
        <span class="track" aria-hidden="true">
          <i
            v-if="stage.count > (stage.unvisited ?? 0)"
            :style="width(stage.count - (stage.unvisited ?? 0))"
          />
          <i v-if="stage.unvisited" class="unvisited" :style="width(stage.unvisited)" />
        </span>
        <span v-if="stage.note" class="note row wrap muted">
          {{ stage.note }}
          <UiBadge v-if="stage.worst" tone="warning">Largest drop</UiBadge>
        </span>
      </li>
    </ol>
    <p class="muted footnote">
      Delivered means that a destination accepted the complete response; a confirmation to the respondent does
      not count.
      <template v-if="insights.completions > insights.visitCompletions">
        Plain posts, scripts and imports come without a visit, and are left out of the completion rate.
      </template>
    </p>
  </UiSection>
</template>

<style scoped>
.stages {
  display: flex;
  flex-direction: column;
  gap: 6px;
}

li {
  display: grid;
  grid-template: 'name count track note' / 190px 64px minmax(0, 1fr) 270px;
  align-items: center;
  gap: 2px var(--space-3);
}

.name {
  grid-area: name;
  font-weight: 550;
}

.count {
  grid-area: count;
  font-variant-numeric: tabular-nums;
  text-align: right;
}

.track {
  display: flex;
  grid-area: track;
  height: 26px;
  overflow: hidden;
  border-radius: 5px;
  background: var(--surface-sunken);
}

i {
  min-width: 3px;
  background: var(--accent-solid);
}

.unvisited {
  background: repeating-linear-gradient(135deg, var(--accent-solid) 0 2px, var(--accent-soft) 2px 5px);
}

.note {
  grid-area: note;
  row-gap: 0;
}

.note,
.footnote {
  font-size: var(--text-xs);
}

.indented {
  .name {
    padding-left: var(--space-3);
    font-weight: 400;
  }

  .count {
    font-weight: 400;
  }

  .track {
    height: 18px;
  }

  i {
    background: color-mix(in srgb, var(--accent-solid) 60%, var(--surface));
  }
}

@media (width < 1100px) {
  .stages {
    gap: var(--space-3);
  }

  li {
    grid-template: 'name count' 'track track' 'note note' / minmax(0, 1fr) auto;
  }

  .track,
  .indented .track {
    height: 12px;
  }

  .indented .name {
    padding: 0;
  }
}
</style>
