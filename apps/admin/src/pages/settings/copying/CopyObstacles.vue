<script setup lang="ts">
import type { DestinationCopy } from '@waybill/contracts';
import { computed } from 'vue';

const { copies } = defineProps<{ copies: DestinationCopy[] }>();

const SIMILAR = 'The form already sends there with other settings, which are left alone.';
const obstacles = computed(() =>
  copies.flatMap(({ sourceId, label, status, problems }) => {
    if (status !== 'blocked' && status !== 'similar') return [];
    const why =
      status === 'similar' ? SIMILAR : [...new Set(problems.map(({ message }) => message))].join(' ');
    return { sourceId, label, status, why };
  }),
);
</script>

<template>
  <ul v-if="obstacles.length > 0" class="obstacles stack tight small">
    <li v-for="{ sourceId, label, status, why } in obstacles" :key="sourceId">
      <strong :class="status">{{ label }}:</strong> {{ why }}
    </li>
  </ul>
</template>

<style scoped>
.obstacles {
  margin: 0;
  padding: 0;
  list-style: none;
  overflow-wrap: anywhere;
}

.blocked {
  color: var(--danger);
}
</style>
