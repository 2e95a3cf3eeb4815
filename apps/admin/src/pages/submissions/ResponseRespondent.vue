<script setup lang="ts">
import { BadgeCheck } from '@lucide/vue';
import type { Respondent } from '@waybill/domain';
import { computed } from 'vue';
import { UiBadge } from '../../ui';

const { respondent } = defineProps<{ respondent: Respondent }>();

const facts = computed(() => {
  const { id, email = '', name = '', traits = {} } = respondent;
  const all = [['Name', name], ['Email', email], ['ID', id], ...Object.entries(traits)];
  return all.filter(([, value]) => value !== '');
});
</script>

<template>
  <section class="respondent stack tight" aria-label="Respondent">
    <div class="row wrap">
      <h3>Respondent</h3>
      <UiBadge tone="success" :icon="BadgeCheck" title="Signed by your backend">Verified</UiBadge>
    </div>
    <dl class="small">
      <template v-for="([name, value], i) in facts" :key="i">
        <dt class="muted"><bdi>{{ name }}</bdi></dt>
        <dd><bdi>{{ value }}</bdi></dd>
      </template>
    </dl>
  </section>
</template>

<style scoped>
.respondent {
  padding: var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}

dl {
  display: grid;
  grid-template-columns: 97px minmax(0, 1fr);
  gap: 6px var(--space-3);
  overflow-wrap: anywhere;
}
</style>
