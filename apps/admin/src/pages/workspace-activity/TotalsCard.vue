<script setup lang="ts">
import type { ActivitySummary } from '@waybill/contracts';
import { count, plural } from '../../format/numbers';
import DaysChart from '../activity/DaysChart.vue';

defineProps<{ summary: ActivitySummary }>();
</script>

<template>
  <section class="totals card padded" aria-label="Totals">
    <dl>
      <div :data-tone="summary.totals.failedCount > 0 ? 'danger' : undefined">
        <dt>Undelivered</dt>
        <dd>{{ count(summary.totals.failedCount) }}</dd>
      </div>
      <div>
        <dt>Waiting</dt>
        <dd>{{ count(summary.totals.waitingCount) }}</dd>
      </div>
      <div>
        <dt>Delivered in {{ plural(summary.days.length, 'day') }}</dt>
        <dd>{{ count(summary.totals.deliveredCount) }}</dd>
      </div>
    </dl>
    <DaysChart :days="summary.days" />
  </section>
</template>

<style scoped>
.totals {
  --chart-height: 64px;
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: center;
  gap: var(--space-3) 56px;
}

dl {
  display: flex;
  flex-wrap: wrap;
  justify-content: space-between;
  gap: var(--space-2) 40px;
}

dt {
  color: var(--text-muted);
  font-size: var(--text-sm);
}

dd {
  color: var(--tone, var(--text));
  font-size: 1.75rem;
  font-weight: 600;
  line-height: 1.25;
  letter-spacing: -0.02em;
}

@media (width < 720px) {
  .totals {
    --chart-height: 44px;
    grid-template-columns: minmax(0, 1fr);
  }

  dl {
    column-gap: var(--space-3);
  }

  dd {
    font-size: var(--text-xl);
  }
}
</style>
