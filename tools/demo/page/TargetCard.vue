<script setup lang="ts">
import { ExternalLink, Unplug, Wrench, Zap } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { TargetView } from '../src/view';
import { HealthBadge, kindOf, UiButton, UiIconTile, useAction } from './admin';
import ArrivalsDrawer from './ArrivalsDrawer.vue';
import { adminPage, call, useDemo } from './demo';

const { formId, target } = defineProps<{ formId: string; target: TargetView }>();

const demo = useDemo();
const open = ref(false);
const kind = computed(() => kindOf(target.card));
const place = computed(() =>
  target.card.label === kind.value.name ? target.card.detail : target.card.label,
);
const title = computed(() => [kind.value.name, place.value].filter(Boolean).join(': '));
const arrived = computed(
  () => `${target.arrivedCount} ${target.noun}${target.arrivedCount === 1 ? '' : 's'}`,
);
const backlog = computed(() => {
  const { failedCount, waitingCount } = target.card;
  if (failedCount > 0) return { text: `${failedCount} undelivered`, tone: 'danger' };
  return waitingCount > 0 ? { text: `${waitingCount} waiting`, tone: 'warning' } : undefined;
});

/** What the visitor can do next in the admin. */
const repair = computed(() => {
  const { card, broken, fault } = target;
  if (card.reconnectNeeded) return { text: 'Reconnect', href: adminPage(formId, 'settings') };
  const stuck = card.failedCount > 0 || (card.waitingCount > 0 && card.lastError);
  if (stuck && !(broken && fault === 'outage'))
    return { text: 'Retry in Activity', href: adminPage(formId, 'activity') };
  return undefined;
});

const toggle = useAction(async () => {
  const broken = !target.broken;
  await call('PUT', `/targets/${target.card.id}`, { broken });
  await demo.refetch();
  return broken ? 'Broken, and a sample response submitted' : 'Mended';
});
</script>

<template>
  <article class="target card" :data-status="target.card.status" :aria-label="title">
    <div class="heading row">
      <UiIconTile :icon="kind.icon" />
      <div class="grow">
        <h3 class="truncate">{{ kind.name }}</h3>
        <p class="muted small truncate">{{ place }}</p>
      </div>
      <HealthBadge :health="target.card.status" />
    </div>
    <button class="arrivals row small" @click="open = true">
      <span :key="target.arrivedCount" class="flash" />
      <strong>{{ arrived }}</strong>
      <span class="muted grow truncate">{{ target.arrivals[0]?.title }}</span>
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
        v-else-if="target.fault === 'outage'"
        small
        :variant="target.broken ? 'primary' : 'secondary'"
        :icon="target.broken ? Wrench : Zap"
        :busy="toggle.busy"
        @click="toggle.run()"
      >
        {{ target.broken ? 'Mend' : 'Break' }}
      </UiButton>
      <UiButton v-else-if="!target.broken" small :icon="Unplug" :busy="toggle.busy" @click="toggle.run()"
        >Revoke access</UiButton
      >
      <span v-else class="muted small">Access revoked</span>
    </div>
    <ArrivalsDrawer v-if="open" :target :title :count="arrived" @close="open = false" />
  </article>
</template>

<style scoped>
.target {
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
