<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink, useRoute } from 'vue-router';
import { alertStatusQuery } from '../queries/alerts';
import { useApiQuery } from '../queries/useApiQuery';
import { UiNotice } from '../ui';

const route = useRoute();
const status = useApiQuery(alertStatusQuery, { every: 20_000 });
const cause = computed(() => status.data?.mail.error ?? status.data?.unsentMailError);

// The Alerts page says the same at length, and is where it gets mended.
const onAlertsPage = computed(() => route.path === '/alerts');
</script>

<template>
  <UiNotice v-if="cause && !onAlertsPage" class="banner" tone="warning">
    <strong>Alerts cannot be sent{{ status.data?.secondRoute ? ' by email' : '' }}.</strong>
    {{ cause }}
    <RouterLink to="/alerts">What to do</RouterLink>
  </UiNotice>
</template>

<style scoped>
.banner {
  margin-bottom: var(--space-4);
}

a {
  color: inherit;
  white-space: nowrap;
}
</style>
