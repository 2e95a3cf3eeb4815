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
      <RouterLink :to :title="plural(count, 'answer')">
        <span class="plot">
          <span class="muted">{{ short(count) }}</span>
          <i :class="{ none: !count }" :style="{ height: `calc((100% - 20px) * ${count / tallest})` }" />
        </span>
        <span class="sr-only"> rated it </span>
        <strong>{{ label }}</strong>
      </RouterLink>
    </li>
  </ul>
</template>

<style scoped>
.columns {
  display: flex;
  flex: 1;
  min-height: 120px;
  font-size: var(--text-xs);
}

li {
  display: flex;
  flex: 1;
  min-width: 0;
}

a {
  position: relative;
  display: flex;
  flex: 1;
  align-items: flex-end;
  justify-content: center;
  min-width: 0;
  border-radius: var(--radius);
  color: inherit;
  text-decoration: none;
  white-space: nowrap;

  &:hover {
    background: var(--surface-sunken);
  }
}

.plot {
  position: absolute;
  inset: 0 0 20px;
  display: flex;
  flex-direction: column;
  align-items: center;
  justify-content: flex-end;
  gap: 2px;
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
