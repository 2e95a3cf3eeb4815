<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import AuthLayout from '../../shell/AuthLayout.vue';
import CodeForm from './CodeForm.vue';
import { useNextPage } from './useNextPage';

const router = useRouter();
const { next, goOnAs } = useNextPage();
const start = computed(() => ({ path: '/sign-in', query: next.value ? { next: next.value } : {} }));
</script>

<template>
  <AuthLayout title="Enter your code">
    <CodeForm :done="goOnAs" @restart="router.replace(start)" />
    <template #footer><RouterLink :to="start">Back to sign-in</RouterLink></template>
  </AuthLayout>
</template>
