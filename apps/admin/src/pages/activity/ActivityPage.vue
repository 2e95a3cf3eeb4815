<script setup lang="ts">
import { Plug, Settings } from '@lucide/vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { useScrollToTrouble } from '../../destinations/useScrollToTrouble';
import { plural } from '../../format/numbers';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty, UiLoaded, UiSection, UiSkeleton } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import ActivityCard from './ActivityCard.vue';
import DeliveryDrawer from './DeliveryDrawer.vue';
import { LIVE_EVERY_MS } from './live';
import NoWorkerNotice from './NoWorkerNotice.vue';
import RecentDeliveries from './RecentDeliveries.vue';
import { useActivity } from './useActivity';

const signIn = useSignIn();
const { form } = useCurrentForm();
const activity = useActivity(LIVE_EVERY_MS);
useScrollToTrouble(() => activity.data?.destinations);
const openDelivery = useUrlQuery().param('delivery');
</script>

<template>
  <div class="stack loose">
    <UiLoaded :query="activity" what="activity">
      <template #skeleton><UiSkeleton :rows="2" :height="190" /></template>
      <template #default="{ data }">
        <NoWorkerNotice v-if="!data.workerRunning" />
        <UiEmpty v-if="data.destinations.length === 0" :icon="Plug" title="This form has no destinations">
          Responses are stored, but not sent anywhere. Once it has a destination, every delivery appears here.
          <template v-if="signIn.canManage" #actions>
            <UiButton variant="primary" :to="`/forms/${form.id}/settings?add=email`"
              >Email me each response</UiButton
            >
            <UiButton :to="`/forms/${form.id}/settings`">Manage destinations</UiButton>
          </template>
        </UiEmpty>
        <template v-else>
          <UiSection
            title="Destinations"
            :description="`Updates live. Counts cover the last ${plural(data.retentionDays, 'day')}.`"
          >
            <template #actions>
              <UiButton v-if="signIn.canManage" small :icon="Settings" :to="`/forms/${form.id}/settings`">
                Manage destinations
              </UiButton>
            </template>
            <ActivityCard v-for="card in data.destinations" :key="card.id" :card />
          </UiSection>
          <RecentDeliveries :activity="data" />
        </template>
      </template>
    </UiLoaded>
    <DeliveryDrawer
      v-if="openDelivery"
      :key="openDelivery"
      :delivery-id="openDelivery"
      :cards="activity.data?.destinations ?? []"
      @close="openDelivery = ''"
    />
  </div>
</template>
