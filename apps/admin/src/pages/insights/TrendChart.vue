<script setup lang="ts">
import { computed, ref } from 'vue';
import { count } from '../../format/numbers';
import { calendarDate } from '../../format/time';
import { UiDisclosure } from '../../ui';
import { SERIES, type Bar } from './trend';

const { bars } = defineProps<{ bars: Bar[]; timeZone: string }>();

const tallest = computed(() => Math.max(1, ...bars.flatMap((bar) => SERIES.map(({ name }) => bar[name]))));
const pointedAt = ref<string>();
const pointed = computed(() => bars.find(({ to }) => to === pointedAt.value));
const showsTable = ref(false);

/** The tallest at the back: with plain posts, completions can outnumber views. */
const layersOf = (bar: Bar) =>
  SERIES.filter(({ name }) => bar[name]).sort((a, b) => bar[b.name] - bar[a.name]);

const periodOf = ({ from, to }: Bar) =>
  from === to ? calendarDate(to) : `${calendarDate(from)} to ${calendarDate(to)}`;
</script>

<template>
  <div class="stack tight">
    <div class="legend row wrap muted" aria-hidden="true">
      <span class="period">{{ pointed ? periodOf(pointed) : `Days in ${timeZone}` }}</span>
      <span v-for="{ name, label } in SERIES" :key="name">
        <i class="key" :class="name" />{{ label }} <strong v-if="pointed">{{ count(pointed[name]) }}</strong>
      </span>
    </div>
    <div class="plot" aria-hidden="true">
      <span class="top muted">{{ count(tallest) }}</span>
      <div class="bars" @pointerleave="$event.pointerType === 'mouse' && (pointedAt = undefined)">
        <div v-for="bar in bars" :key="bar.to" class="day" @pointerenter="pointedAt = bar.to">
          <i
            v-for="{ name } in layersOf(bar)"
            :key="name"
            :class="name"
            :style="{ height: `${(100 * bar[name]) / tallest}%` }"
          />
        </div>
      </div>
      <div v-if="bars[0]" class="ends row muted">
        <span class="grow">{{ calendarDate(bars[0].from) }}</span>
        <span v-if="bars.length > 1">{{ calendarDate(bars.at(-1)?.to ?? '') }}</span>
      </div>
    </div>
    <UiDisclosure v-model:open="showsTable" title="Show the trend as a table">
      <table v-if="showsTable" class="numbers" aria-label="Trend">
        <thead>
          <tr>
            <th scope="col">Day</th>
            <th v-for="{ name, label } in SERIES" :key="name" scope="col">{{ label }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="bar in bars.toReversed()" :key="bar.to">
            <th scope="row">{{ periodOf(bar) }}</th>
            <td v-for="{ name } in SERIES" :key="name">{{ count(bar[name]) }}</td>
          </tr>
        </tbody>
      </table>
    </UiDisclosure>
  </div>
</template>

<style src="./numbers.css"></style>

<style scoped>
.legend,
.plot {
  font-size: var(--text-xs);
}

.legend {
  gap: 0 var(--space-3);
}

.period {
  flex: 1;

  @media (width < 720px) {
    flex-basis: 100%;
  }
}

.plot {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: var(--space-1) var(--space-2);
  margin-top: var(--space-2);
}

.top {
  line-height: 0;
}

.ends {
  grid-column: 2;
}

.bars {
  display: flex;
  height: 150px;
  border-top: 1px dashed var(--border);
  border-bottom: 1px solid var(--border-strong);
}

.day {
  position: relative;
  flex: 1;

  &:hover {
    background: var(--surface-hover);
  }

  i {
    position: absolute;
    inset: auto 0 0;
    width: min(80%, 56px);
    min-height: 2px;
    margin-inline: auto;
    border-radius: 2px 2px 0 0;
  }
}

.views {
  background: color-mix(in srgb, var(--accent-solid) 22%, var(--surface));
}

.starts {
  background: color-mix(in srgb, var(--accent-solid) 52%, var(--surface));
}

.completions {
  background: var(--accent);
}

.key {
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-right: var(--space-1);
  border-radius: 2px;
}
</style>
