<script setup lang="ts">
import { ExternalLink, Unplug, Wrench, Zap } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { StationView } from '../src/view';
import { HealthBadge, KINDS, UiButton, UiIconTile, useAction } from './admin';
import ArrivalsDrawer from './ArrivalsDrawer.vue';
import { adminPage, call, useDemo } from './demo';

const { formId, station } = defineProps<{ formId: string; station: StationView }>();

const demo = useDemo();
const open = ref(false);
const kind = computed(() => KINDS[station.card.kind]);
const place = computed(() =>
  station.card.label === kind.value.name ? station.card.detail : station.card.label,
);
const title = computed(() => [kind.value.name, place.value].filter(Boolean).join(': '));
const arrived = computed(
  () => `${station.arrivedCount} ${station.noun}${station.arrivedCount === 1 ? '' : 's'}`,
);
const backlog = computed(() => {
  const { failedCount, waitingCount } = station.card;
  if (failedCount > 0) return { text: `${failedCount} undelivered`, tone: 'danger' };
  return waitingCount > 0 ? { text: `${waitingCount} waiting`, tone: 'warning' } : undefined;
});

/** What the visitor can do next in the admin. */
const repair = computed(() => {
  const { card, broken, fault } = station;
  if (card.reconnectNeeded) return { text: 'Reconnect', href: adminPage(formId, 'settings') };
  const stuck = card.failedCount > 0 || (card.waitingCount > 0 && card.lastError);
  if (stuck && !(broken && fault === 'outage'))
    return { text: 'Retry in Activity', href: adminPage(formId, 'activity') };
  return undefined;
});

const toggle = useAction(async () => {
  const broken = !station.broken;
  await call('PUT', `/stations/${station.card.id}`, { broken });
  await demo.refetch();
  return broken ? 'Broken, and a sample response submitted' : 'Mended';
});
</script>

<template>
  <article class="station card" :data-status="station.card.status" :aria-label="title">
    <div class="heading row">
      <UiIconTile :icon="kind.icon" />
      <div class="grow">
        <h3 class="truncate">{{ kind.name }}</h3>
        <p class="muted small truncate">{{ place }}</p>
      </div>
      <HealthBadge :health="station.card.status" />
    </div>
    <button class="arrivals row small" @click="open = true">
      <span :key="station.arrivedCount" class="flash" />
      <strong>{{ arrived }}</strong>
      <span class="muted grow truncate">{{ station.arrivals[0]?.title }}</span>
      <span class="view">View</span>
    </button>
    <div class="actions row wrap">
      <span v-if="backlog" class="backlog label" :data-tone="backlog.tone">{{ backlog.text }}</span>
      <span v-else class="backlog muted small">Nothing waiting</span>
      <UiButton
        v-if="repair"
        small
        variant="primary"
        :icon="ExternalLink"
        :href="repair.href"
        target="_blank"
      >
        {{ repair.text }}
      </UiButton>
      <UiButton
        v-else-if="station.fault === 'outage'"
        small
        :variant="station.broken ? 'primary' : 'secondary'"
        :icon="station.broken ? Wrench : Zap"
        :busy="toggle.busy"
        @click="toggle.run()"
      >
        {{ station.broken ? 'Mend' : 'Break' }}
      </UiButton>
      <UiButton v-else-if="!station.broken" small :icon="Unplug" :busy="toggle.busy" @click="toggle.run()"
        >Revoke access</UiButton
      >
      <span v-else class="muted small">Access revoked</span>
    </div>
    <ArrivalsDrawer v-if="open" :station :title :count="arrived" @close="open = false" />
  </article>
</template>

<style scoped>
.station {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
  padding: var(--space-3);

  &[data-status='needs_attention'] {
    border-color: color-mix(in srgb, var(--danger-solid) 50%, var(--border));
  }
}

.heading {
  gap: 10px;
  line-height: 1.3;
}

.arrivals {
  position: relative;
  isolation: isolate;
  padding: 6px 10px;
  border-radius: var(--radius);
  background: var(--surface-sunken);

  &:hover {
    background: var(--surface-hover);
  }
}

/* Keyed by the count, so that each arrival plays it again. */
.flash {
  position: absolute;
  inset: 0;
  z-index: -1;
  border-radius: inherit;
  pointer-events: none;
  animation: arrive 1.6s ease-out;
}

.view {
  color: var(--accent);
  font-weight: 550;
}

.actions {
  min-height: var(--control-height-small);
}

.backlog {
  margin-right: auto;

  &[data-tone] {
    color: var(--tone);
  }
}

@keyframes arrive {
  0%,
  40% {
    background: var(--success-soft);
  }
}
</style>
