<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import type { GridLink } from './useInsightFilters';
import { percent } from './words';

const GROUPS = [
  { name: 'detractors', label: 'Detractors', tone: 'danger', range: { atLeast: 0, below: 7 } },
  { name: 'passives', label: 'Passives', tone: 'neutral', range: { atLeast: 7, below: 9 } },
  { name: 'promoters', label: 'Promoters', tone: 'success', range: { atLeast: 9, below: 11 } },
] as const;

const { nps } = defineProps<{
  nps: Record<'score' | (typeof GROUPS)[number]['name'], number>;
  linkTo: GridLink;
}>();
const total = computed(() => nps.detractors + nps.passives + nps.promoters);
</script>

<template>
  <div class="stack tight">
    <p>
      <strong class="score">{{ nps.score > 0 ? '+' : '' }}{{ nps.score }}</strong>
      <span class="muted small"> Net Promoter Score</span>
    </p>
    <div class="split" aria-hidden="true">
      <template v-for="{ name, tone } in GROUPS" :key="name">
        <i v-if="nps[name]" :data-tone="tone" :style="{ flex: nps[name] }" />
      </template>
    </div>
    <ul class="groups row wrap">
      <li v-for="{ name, label, tone, range } in GROUPS" :key="name" :data-tone="tone">
        <RouterLink :to="linkTo(range)" class="title-link"
          >{{ label }} {{ percent(nps[name], total) }}</RouterLink
        >
      </li>
    </ul>
  </div>
</template>

<style scoped>
.score {
  font-size: var(--text-xl);
  letter-spacing: -0.02em;
}

.split {
  display: flex;
  gap: 2px;
  height: 8px;
}

i {
  min-width: 3px;
  border-radius: 3px;
  background: var(--tone);
}

.groups {
  justify-content: space-between;
  font-size: var(--text-xs);

  li {
    color: var(--tone);
  }
}
</style>
