<script setup lang="ts">
import { RouterLink, type RouteLocationRaw } from 'vue-router';

// Every view has its own URL, so tabs are links.
defineProps<{
  label: string;
  tabs: { label: string; to: RouteLocationRaw; current: boolean; alert?: string }[];
  /** For a second level, under a page's own tabs. */
  pills?: boolean;
}>();
</script>

<template>
  <nav :aria-label="label" class="tabs" :class="pills ? 'pills' : 'underlined'">
    <RouterLink
      v-for="tab in tabs"
      :key="tab.label"
      :to="tab.to"
      class="tab row"
      :aria-current="tab.current ? 'page' : undefined"
    >
      {{ tab.label }}
      <span v-if="tab.alert" class="alert" role="img" :aria-label="tab.alert" :title="tab.alert">!</span>
    </RouterLink>
  </nav>
</template>

<style scoped>
.tabs {
  display: flex;
  max-width: 100%;
  overflow-x: auto;
  scrollbar-width: none;
}

.tab {
  flex: none;
  gap: 6px;
  outline-offset: -2px;
  color: var(--text-muted);
  font-weight: 550;
  text-decoration: none;

  &:hover,
  &[aria-current] {
    color: var(--text);
  }
}

.underlined {
  gap: min(var(--space-5), var(--gutter));

  .tab {
    padding: 10px 0;
  }

  [aria-current] {
    box-shadow: inset 0 -2px var(--accent-solid);
  }

  @media (width < 440px) {
    justify-content: space-between;
    gap: var(--space-2);
    font-size: var(--text-sm);
  }
}

.pills {
  width: fit-content;
  padding: 3px;
  border-radius: 9px;
  background: var(--surface-hover);
  font-size: var(--text-sm);

  .tab {
    height: var(--control-height-small);
    padding: 0 14px;
    border-radius: 6px;
  }

  [aria-current] {
    background: var(--surface);
    box-shadow: var(--shadow);
  }
}

.alert {
  width: 16px;
  border-radius: 50%;
  background: var(--danger-solid);
  color: var(--text-on-solid);
  font: 700 11px / 16px var(--font);
  text-align: center;
}
</style>
