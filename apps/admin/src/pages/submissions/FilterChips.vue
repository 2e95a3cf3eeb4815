<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { useCurrentForm } from '../form/current-form';
import { describeFilters } from './summary-filters';
import { useFilters } from './useFilters';

const { form } = useCurrentForm();
const { linkTo } = useUrlQuery();
const { read } = useFilters();

const chips = computed(() =>
  describeFilters(read, form.value.definition).map(({ words, names }) => ({
    words,
    without: linkTo(Object.fromEntries([...names, 'cursor'].map((name) => [name, '']))),
  })),
);
</script>

<template>
  <ul v-if="chips.length > 0" class="chips row wrap" aria-label="Further filters">
    <li v-for="{ words, without } in chips" :key="words" class="row" data-tone="accent">
      <bdi>{{ words }}</bdi>
      <RouterLink :to="without" class="row" :aria-label="`Remove the filter ${words}`" title="Remove"
        ><X
      /></RouterLink>
    </li>
  </ul>
</template>

<style scoped>
.chips {
  flex-basis: 100%;
}

li {
  --icon-size: 14px;
  gap: 0;
  padding-left: 10px;
  border-radius: var(--radius);
  background: var(--tone-soft);
  color: var(--tone);
  font-weight: 550;
  overflow-wrap: anywhere;
}

a {
  flex: none;
  justify-content: center;
  width: var(--control-height-small);
  height: var(--control-height-small);
  border-radius: inherit;

  &:hover {
    background: var(--surface-hover);
  }
}
</style>
