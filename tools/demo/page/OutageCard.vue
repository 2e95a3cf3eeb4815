<script setup lang="ts">
import { ExternalLink, Wrench, Zap } from '@lucide/vue';
import { computed } from 'vue';
import type { OutageView } from '../src/view';
import { UiBadge, UiButton, useAction } from './admin';
import { call, useDemo } from './demo';

const { outage } = defineProps<{ outage: OutageView }>();

const demo = useDemo();
const missing = computed(() => outage.submitted - outage.arrived);
const figures = computed(() => [
  { label: 'Responses', value: outage.submitted },
  { label: 'Arrived at the CRM', value: outage.arrived },
  { label: 'Arrived twice', value: outage.repeated },
  { label: 'Most requests at once', value: outage.mostAtOnce },
]);

const toggle = useAction(async () => {
  const down = !outage.down;
  await call('PUT', '/crm', { down });
  await demo.refetch();
  return down ? 'The CRM is down, and every form got responses' : 'The CRM is back';
});
</script>

<template>
  <article class="outage card padded" aria-label="CRM">
    <dl>
      <div v-for="{ label, value } in figures" :key="label">
        <dt class="muted small">{{ label }}</dt>
        <dd>{{ value }}</dd>
      </div>
    </dl>
    <div class="row wrap">
      <UiBadge :tone="outage.down ? 'danger' : 'success'"
        >The CRM is {{ outage.down ? 'down' : 'up' }}</UiBadge
      >
      <UiButton
        v-if="!outage.down && missing > 0"
        small
        variant="primary"
        :icon="ExternalLink"
        :href="`${demo.data?.waybillUrl}/activity`"
        target="_blank"
        >Retry all in Activity</UiButton
      >
      <UiButton
        v-else
        small
        :variant="outage.down ? 'primary' : 'secondary'"
        :icon="outage.down ? Wrench : Zap"
        :busy="toggle.busy"
        @click="toggle.run()"
      >
        {{ outage.down ? 'Mend' : 'Break' }}
      </UiButton>
    </div>
  </article>
</template>

<style scoped>
.outage {
  display: flex;
  flex-wrap: wrap;
  justify-content: space-between;
  gap: var(--space-4);
}

dl {
  display: grid;
  flex: 0 1 720px;
  grid-template-columns: repeat(auto-fit, minmax(140px, 1fr));
  gap: var(--space-3);
}

dd {
  font-size: var(--text-lg);
  font-weight: 600;
  font-variant-numeric: tabular-nums;
}
</style>
