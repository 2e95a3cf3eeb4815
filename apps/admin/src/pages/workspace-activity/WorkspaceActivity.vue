<script setup lang="ts">
import { Plug } from '@lucide/vue';
import { idSchema } from '@waybill/contracts';
import { computed } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { useApiQuery } from '../../queries/useApiQuery';
import { activitySummaryQuery } from '../../queries/workspace-activity';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty, UiLoaded, UiNotice, UiPage, UiSkeleton } from '../../ui';
import DeliveryDrawer from '../activity/DeliveryDrawer.vue';
import { LIVE_EVERY_MS } from '../activity/live';
import NoWorkerNotice from '../activity/NoWorkerNotice.vue';
import BulkDialog from './BulkDialog.vue';
import DestinationList from './DestinationList.vue';
import EverythingMenu from './EverythingMenu.vue';
import LinkedDestination from './LinkedDestination.vue';
import RepairProgress from './RepairProgress.vue';
import TotalsCard from './TotalsCard.vue';
import TroubleSection from './TroubleSection.vue';
import { useBulkDialog } from './useBulkDialog';
import { useRepair } from './useRepair';

const signIn = useSignIn();
const { param } = useUrlQuery();
const [linkedId, openDelivery] = [param('destination'), param('delivery')];
const summary = useApiQuery(
  // A link that was cut short still opens the page.
  () => activitySummaryQuery({ destination: idSchema.safeParse(linkedId.value).data }),
  { every: LIVE_EVERY_MS },
);
const dialog = useBulkDialog();
const repair = useRepair();

const hasDestinations = computed(() => {
  const { destinationCount = 0, offCount = 0 } = summary.data?.totals ?? {};
  return destinationCount + offCount > 0;
});
</script>

<template>
  <UiPage
    title="Activity"
    :description="`Delivery across all ${signIn.isOwner ? 'forms' : 'the forms you can open'} in ${signIn.workspace?.name}.`"
  >
    <template #actions>
      <EverythingMenu v-if="signIn.canManage && hasDestinations" />
    </template>
    <UiLoaded :query="summary" what="the workspace's activity">
      <template #skeleton><UiSkeleton :rows="2" :height="170" /></template>
      <template #default="{ data }">
        <NoWorkerNotice v-if="!data.workerRunning" />
        <RepairProgress v-if="repair.shown" :repair :summary="data" :is-current="!summary.error" />
        <LinkedDestination
          v-else-if="linkedId && !summary.error"
          :card="data.destination"
          :groups="data.groups"
        />
        <template v-if="hasDestinations">
          <!-- Someone who comes from an alert has come for the trouble, so the totals wait below it. -->
          <TotalsCard v-if="!linkedId" :summary="data" />
          <TroubleSection :summary="data" :is-current="!summary.error" :is-repairing="repair.running" />
          <UiNotice
            v-if="data.mailNotSent"
            tone="warning"
            title="Responses are stored, but their mail is skipped"
          >
            Waybill is running without a mail server. Have whoever runs it set <code>SMTP_URL</code> and
            <code>MAIL_FROM</code>, for every worker too, and restart it.
          </UiNotice>
          <TotalsCard v-if="linkedId" :summary="data" />
          <DestinationList :summary="data" />
        </template>
        <UiEmpty v-else :icon="Plug" title="No destinations yet">
          Once a form sends its responses somewhere, this page shows whether they arrive.
          <template #actions><UiButton to="/forms">Go to the forms</UiButton></template>
        </UiEmpty>
        <BulkDialog
          v-if="dialog.action.value && signIn.canManage"
          :key="`${dialog.action.value} ${dialog.groupId.value}`"
          :action="dialog.action.value"
          :group-id="dialog.groupId.value"
          :groups="data.groups"
          @sending="repair.follow"
          @close="dialog.close()"
        />
      </template>
    </UiLoaded>
    <DeliveryDrawer
      v-if="openDelivery"
      :key="openDelivery"
      :delivery-id="openDelivery"
      :cards="[]"
      @close="openDelivery = ''"
    />
  </UiPage>
</template>
