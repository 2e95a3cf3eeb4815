<script setup lang="ts">
import type { FormSummary } from '@waybill/contracts';
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import { plural } from '../../format/numbers';

const { form } = defineProps<{ form: FormSummary }>();
const recent = computed(() => form.recentResponses);
const tallest = computed(() => Math.max(1, ...recent.value.days));
</script>

<template>
  <RouterLink :to="`/forms/${form.id}/insights?period=7`" class="recent row title-link">
    <span class="bars" aria-hidden="true">
      <i
        v-for="(count, place) in recent.days"
        :key="place"
        :class="{ some: count }"
        :style="{ height: `${(100 * count) / tallest}%` }"
      />
    </span>
    <span>
      {{ plural(recent.count, 'response') }}<span class="period"> in 7 days</span>
      <span v-if="recent.counting" class="muted"> so far</span>
    </span>
  </RouterLink>
</template>

<style scoped>
.recent {
  font-weight: 400;
  white-space: nowrap;
}

.bars {
  display: flex;
  align-items: flex-end;
  gap: 2px;
  height: 24px;
}

i {
  width: 4px;
  min-height: 3px;
  border-radius: 1px;
  background: var(--border-strong);

  &.some {
    background: var(--accent-solid);
  }
}

/* The column's heading says it, until the row folds. */
@container (width >= 720px) {
  .period {
    display: none;
  }
}
</style>
