<script setup lang="ts">
import { Plug } from '@lucide/vue';
import type { BulkAction, TroubleGroup } from '@waybill/contracts';
import type { TroubleCause } from '@waybill/domain';
import { computed } from 'vue';
import { UiButton } from '../../ui';
import { BULK_WORDS } from './bulk-words';
import { isAllPaused } from './group-look';
import { useBulkDialog } from './useBulkDialog';

/** A longer schedule helps with trouble that passes by itself. */
const PASSING: TroubleCause[] = ['unavailable', 'rate_limited'];

const { group, isRepairing } = defineProps<{ group: TroubleGroup; isRepairing: boolean }>();
const dialog = useBulkDialog();

/** The most likely first. */
const actions = computed(() => {
  const { failedCount, waitingCount, lastErrorAt, reconnectId, pausedCount, standardCount, cause } = group;
  const mayBringForward = waitingCount > 0 && lastErrorAt !== null && !isRepairing && !isAllPaused(group);
  const offered: Record<BulkAction, boolean> = {
    retry: !reconnectId && (failedCount > 0 || mayBringForward),
    resume: pausedCount > 0,
    pause: !isAllPaused(group),
    persistent: standardCount > 0 && PASSING.includes(cause),
  };
  return (Object.keys(offered) as BulkAction[]).filter((action) => offered[action]);
});
const main = computed(() =>
  group.reconnectId ? undefined : actions.value.find((action) => action === 'retry' || action === 'resume'),
);
</script>

<template>
  <div class="row wrap">
    <UiButton
      v-if="group.reconnectId"
      class="main"
      variant="primary"
      :icon="Plug"
      :to="`/connections?connect=${group.reconnectId}`"
    >
      Reconnect
    </UiButton>
    <UiButton
      v-for="action in actions"
      :key="action"
      :class="{ main: action === main }"
      :variant="action === main ? 'primary' : 'secondary'"
      :icon="BULK_WORDS[action].icon"
      @click="dialog.open(action, group.id)"
    >
      {{ BULK_WORDS[action].ofGroup }}
    </UiButton>
  </div>
</template>

<style scoped>
@media (width < 520px) {
  .row > * {
    flex: 1 0 auto;
  }

  .row > .main {
    flex-basis: 100%;
    height: 44px;
    font-size: var(--text-md);
  }
}
</style>
