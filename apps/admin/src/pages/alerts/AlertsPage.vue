<script setup lang="ts">
import { alertStatusQuery } from '../../queries/alerts';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiLoaded, UiPage, UiSkeleton } from '../../ui';
import MailCard from './MailCard.vue';
import RecentAlerts from './RecentAlerts.vue';
import SecondRouteCard from './SecondRouteCard.vue';

const status = useApiQuery(alertStatusQuery, { every: 5000 });
</script>

<template>
  <UiPage
    title="Alerts"
    description="When a destination fails, stalls or needs reconnecting, Waybill says so, once a day at most."
  >
    <UiLoaded :query="status" what="the state of alerts">
      <template #skeleton><UiSkeleton :rows="1" :height="180" /></template>
      <template #default="{ data }">
        <div class="routes">
          <MailCard :status="data" />
          <SecondRouteCard :route="data.secondRoute" />
        </div>
      </template>
    </UiLoaded>
    <RecentAlerts />
  </UiPage>
</template>

<style scoped>
.routes {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(360px, 100%), 1fr));
  gap: var(--space-4);
}
</style>
