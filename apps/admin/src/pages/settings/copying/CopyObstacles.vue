<script setup lang="ts">
import type { DestinationCopy } from '@waybill/contracts';
import { computed } from 'vue';

const { copies } = defineProps<{ copies: DestinationCopy[] }>();

const isAnyNew = computed(() => copies.some(({ status }) => status !== 'already_there'));

function whyNot({ status, problems }: DestinationCopy): string {
  if (status === 'similar') return 'The form already sends there with other settings, which are left alone.';
  if (status === 'already_there') return isAnyNew.value ? 'The form has it already.' : '';
  return [...new Set(problems.map(({ message }) => message))].join(' ');
}

const obstacles = computed(() =>
  copies.map((copy) => ({ ...copy, why: whyNot(copy) })).filter(({ why }) => why),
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
