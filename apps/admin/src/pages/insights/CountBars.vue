<script setup lang="ts">
import { ref } from 'vue';
import { RouterLink, type RouteLocationRaw } from 'vue-router';
import { count } from '../../format/numbers';
import { UiButton } from '../../ui';
import { percent } from './words';

const FIRST_ROWS = 12;

defineProps<{
  rows: { label: string; count: number; earlier?: boolean; to?: RouteLocationRaw }[];
  /** What a full bar stands for. */
  total: number;
}>();
const showsAll = ref(false);
</script>

<template>
  <ul class="bars small">
    <li v-for="(row, place) in showsAll ? rows : rows.slice(0, FIRST_ROWS)" :key="place">
      <component :is="row.to ? RouterLink : 'div'" :to="row.to" class="bar">
        <span class="name">
          <bdi>{{ row.label }}</bdi> <span v-if="row.earlier" class="muted">(removed)</span>
        </span>
        {{ ' ' }}<strong>{{ count(row.count) }}</strong>{{ ' ' }}
        <span class="share muted">{{ percent(row.count, total) }}</span>
        <span class="track" aria-hidden="true">
          <i v-if="row.count" :style="{ width: `${(100 * row.count) / total}%` }" />
        </span>
      </component>
    </li>
  </ul>
  <div v-if="rows.length > FIRST_ROWS">
    <UiButton small :aria-expanded="showsAll" @click="showsAll = !showsAll">
      {{ showsAll ? 'Show fewer' : `Show ${count(rows.length - FIRST_ROWS)} more` }}
    </UiButton>
  </div>
</template>

<style scoped>
.bars {
  margin: calc(-1 * var(--space-1)) calc(-1 * var(--space-2));
}

.bar {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto 40px;
  gap: 3px var(--space-1);
  padding: 5px var(--space-2) 7px;
  border-radius: var(--radius);
  color: inherit;
  font-variant-numeric: tabular-nums;
  text-decoration: none;
}

a:hover {
  background: var(--surface-sunken);

  bdi {
    text-decoration: underline;
  }
}

.name {
  overflow-wrap: anywhere;
}

.share {
  text-align: right;
}

.track {
  display: flex;
  grid-column: 1 / -1;
  height: 6px;
  border-radius: 3px;
  background: var(--surface-hover);
}

i {
  min-width: 3px;
  border-radius: inherit;
  background: var(--accent-solid);
}
</style>
