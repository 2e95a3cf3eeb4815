<script setup lang="ts">
import { RotateCw } from '@lucide/vue';
import type { ActivitySummary } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { count, plural } from '../../format/numbers';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiNotice, UiSection } from '../../ui';
import GroupCard from './GroupCard.vue';
import { useBulkDialog } from './useBulkDialog';

const FIRST_SHOWN = 5;

const { summary, isCurrent } = defineProps<{
  summary: ActivitySummary;
  /** False while the summary cannot be loaded. */
  isCurrent: boolean;
  isRepairing: boolean;
}>();
const signIn = useSignIn();
const dialog = useBulkDialog();

const showsAll = ref(false);
const shown = computed(() => (showsAll.value ? summary.groups : summary.groups.slice(0, FIRST_SHOWN)));
const isAllWell = computed(() => isCurrent && summary.workerRunning && !summary.mailNotSent);
const offersRetry = computed(
  () => signIn.canManage && summary.groupCount > 1 && summary.groups.some(({ lastError }) => lastError),
);
</script>

<template>
  <UiSection
    v-if="summary.groups.length > 0"
    title="Trouble"
    :description="signIn.canManage ? undefined : 'A manager or an owner can repair it.'"
  >
    <template #actions>
      <UiButton v-if="offersRetry" small :icon="RotateCw" @click="dialog.open('retry')"
        >Retry everything</UiButton
      >
    </template>
    <GroupCard
      v-for="group in shown"
      :key="group.id"
      :group
      :linked="group.id === summary.destination?.groupId ? summary.destination : undefined"
      :is-repairing
    />
    <UiButton v-if="shown.length < summary.groups.length" @click="showsAll = true">
      Show {{ count(summary.groups.length - shown.length) }} more
    </UiButton>
    <p v-else-if="summary.groupCount > shown.length" class="small muted">
      These are the {{ shown.length }} most pressing of {{ count(summary.groupCount) }} groups. The list below
      has every destination.
    </p>
  </UiSection>
  <UiNotice v-else-if="isAllWell && !isRepairing" tone="success" title="No trouble">
    Nothing is failing, stalled or paused.
    <template v-if="summary.totals.offCount > 0">
      {{ plural(summary.totals.offCount, 'destination is', 'destinations are') }} turned off.
    </template>
  </UiNotice>
</template>
