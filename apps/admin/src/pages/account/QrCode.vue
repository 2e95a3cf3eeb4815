<script setup lang="ts">
import { encode } from 'uqr';
import { computed } from 'vue';

const { text } = defineProps<{ text: string; label: string }>();

// Scanners need a quiet zone of four modules, and dark on light in either theme.
const code = computed(() => encode(text, { border: 4 }));
const path = computed(() =>
  code.value.data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join(''),
);
</script>

<template>
  <svg class="qr" role="img" :aria-label="label" :viewBox="`0 0 ${code.size} ${code.size}`">
    <rect width="100%" height="100%" fill="#fff" />
    <path :d="path" fill="#000" shape-rendering="crispEdges" />
  </svg>
</template>

<style scoped>
.qr {
  align-self: center;
  width: 220px;
  height: 220px;
  border-radius: var(--radius);
}
</style>
