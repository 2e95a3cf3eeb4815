<script setup lang="ts">
import { BadgeCheck } from '@lucide/vue';
import type { Respondent } from '@waybill/domain';
import { computed } from 'vue';
import { UiBadge } from '../../ui';

const { respondent } = defineProps<{ respondent: Respondent }>();

// Apart, since a trait may be called "ID" or "Name" too.
const groups = computed(() => {
  const { id, email = '', name = '', traits = {} } = respondent;
  return [Object.entries({ Name: name, Email: email, ID: id }), Object.entries(traits)]
    .map((facts) => facts.filter(([, value]) => value !== ''))
    .filter((facts) => facts.length > 0);
});
</script>

<template>
  <section class="respondent stack tight" aria-label="Respondent">
    <div class="row wrap">
      <h3>Respondent</h3>
      <UiBadge tone="success" :icon="BadgeCheck" title="Signed by your backend">Verified</UiBadge>
    </div>
    <dl v-for="(facts, group) in groups" :key="group" class="small">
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
  grid-template-columns: minmax(0, 1fr) minmax(0, 2fr);
  gap: 6px var(--space-3);
  overflow-wrap: anywhere;
}

dl + dl {
  padding-top: var(--space-2);
  border-top: 1px solid var(--border);
}

dd {
  white-space: pre-wrap;
}
</style>
