<script setup lang="ts">
import { useId } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import type { KindGroup } from '../../destinations/destination-kind';
import { CHOICES } from '../../destinations/kinds';
import { UiIconTile, UiSection } from '../../ui';

const TITLES: Record<KindGroup, string> = {
  chat: 'Tell people',
  records: 'Keep a record',
  own: 'Send anywhere else',
};
const GROUPS = Object.entries(TITLES).map(([group, title]) => ({
  group,
  title,
  // A product's name says enough. The general kinds need their sentence to be told apart.
  isDescribed: group === 'own',
  kinds: Object.entries(CHOICES).filter(([, kind]) => kind.group === group),
}));

const addKind = useUrlQuery().param('add');
const id = useId();
</script>

<template>
  <UiSection title="Add a destination">
    <div
      v-for="{ group, title, isDescribed, kinds } in GROUPS"
      :key="title"
      class="stack tight"
      role="group"
      :aria-labelledby="`${id}-${group}`"
    >
      <h3 :id="`${id}-${group}`" class="label muted">{{ title }}</h3>
      <div class="kinds" :class="{ described: isDescribed }">
        <button
          v-for="[name, kind] in kinds"
          :key="name"
          type="button"
          class="kind card"
          :title="isDescribed ? undefined : kind.description"
          @click="addKind = name"
        >
          <UiIconTile :icon="kind.icon" />
          <span class="words grow">
            <strong><span class="sr-only">Add </span>{{ kind.name }}</strong>
            <span v-if="isDescribed" class="muted small">{{ kind.description }}</span>
          </span>
        </button>
      </div>
    </div>
  </UiSection>
</template>

<style scoped>
.kinds {
  --columns: 3;
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  gap: var(--space-2);

  &.described {
    --columns: 2;
  }

  @media (width < 720px) {
    --columns: 2;

    &.described {
      --columns: 1;
    }
  }
}

.kind {
  position: relative;
  display: flex;
  align-items: center;
  gap: var(--space-3);
  padding: var(--space-2);

  &:hover {
    border-color: var(--accent-solid);
  }
}

.words {
  display: grid;
}

strong {
  font-weight: 550;
}
</style>
