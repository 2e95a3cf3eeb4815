<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { KINDS } from '../../destinations/kinds';
import { UiIconTile, UiSection } from '../../ui';

const addKind = useUrlQuery().param('add');
</script>

<template>
  <UiSection title="Add a destination">
    <div class="kinds">
      <button
        v-for="(kind, name) in KINDS"
        :key="name"
        type="button"
        class="kind card"
        @click="addKind = name"
      >
        <UiIconTile :icon="kind.icon" />
        <span class="words grow">
          <strong>Add {{ kind.name }}</strong>
          <span class="muted small">{{ kind.description }}</span>
        </span>
        <Plus class="muted" />
      </button>
    </div>
  </UiSection>
</template>

<style scoped>
.kinds {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: var(--space-3);
}

.kind {
  display: flex;
  gap: var(--space-3);
  padding: var(--space-4);

  &:hover {
    border-color: var(--accent-solid);
  }
}

.words {
  display: grid;
  align-content: start;
}
</style>
