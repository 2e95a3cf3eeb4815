<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink, type RouteLocationRaw } from 'vue-router';
import { plural } from '../../format/numbers';

const { rows } = defineProps<{ rows: { label: string; count: number; to: RouteLocationRaw }[] }>();

const tallest = computed(() => Math.max(1, ...rows.map(({ count }) => count)));
const short = (count: number) => count.toLocaleString('en', { notation: 'compact' });
</script>

<template>
  <ul class="columns">
    <li v-for="{ label, count, to } in rows" :key="label">
      <RouterLink :to :aria-label="`Rated ${label}: ${plural(count, 'answer')}`" :title="plural(count, 'answer')">
        <span class="muted">{{ short(count) }}</span>
        <i :class="{ none: !count }" :style="{ height: `${(80 * count) / tallest}px` }" />
        <strong>{{ label }}</strong>
      </RouterLink>
    </li>
  </ul>
</template>

<style scoped>
.columns {
  display: flex;
  margin-top: auto;
  font-size: var(--text-xs);
}

li {
  display: flex;
  flex: 1;
  min-width: 0;
}

a {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  justify-content: flex-end;
  gap: 2px;
  min-width: 0;
  border-radius: var(--radius);
  color: inherit;
  text-decoration: none;
  white-space: nowrap;

  &:hover {
    background: var(--surface-sunken);
  }
}

i {
  width: 80%;
  min-height: 2px;
  border-radius: 3px 3px 0 0;
  background: var(--accent-solid);

  &.none {
    background: var(--border);
  }
}
</style>
