<script setup lang="ts">
import { Copy, Mail, Plug } from '@lucide/vue';
import type { UpdatedDestination } from '@waybill/contracts';
import { computed, reactive, ref } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { isChoice } from '../../destinations/kinds';
import { useScrollToTrouble } from '../../destinations/useScrollToTrouble';
import { destinationsQuery } from '../../queries/destinations';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty, UiLoaded, UiSection, UiSkeleton } from '../../ui';
import { useActivity } from '../activity/useActivity';
import { useCurrentForm } from '../form/current-form';
import ConnectCard from './ConnectCard.vue';
import CopyDialog from './copying/CopyDialog.vue';
import DestinationDialog from './DestinationDialog.vue';
import HistoryDialog from './HistoryDialog.vue';
import KindChooser from './KindChooser.vue';
import SecretDialog from './SecretDialog.vue';

const signIn = useSignIn();
const { form } = useCurrentForm();
const destinations = useApiQuery(() => destinationsQuery(form.value.id), { every: 5000 });
const activity = useActivity(3000);
useScrollToTrouble(() => destinations.data && activity.data?.destinations);

const { param } = useUrlQuery();
const addKind = param('add');
const editId = param('edit');
/** A destination's id, or `all`. */
const copyId = param('copy');
const historyId = param('history', ['delivery']);
const edited = computed(() => destinations.data?.find(({ id }) => id === editId.value));
const inHistory = computed(() => destinations.data?.find(({ id }) => id === historyId.value));

const newSecret = ref<string>();
/** Saved on this visit, and so perhaps mended: their cards offer to retry any backlog. */
const justSaved = reactive(new Set<string>());

function added({ secret }: UpdatedDestination) {
  addKind.value = '';
  newSecret.value = secret;
}

function saved({ id, secret }: UpdatedDestination) {
  editId.value = '';
  newSecret.value = secret;
  justSaved.add(id);
}
</script>

<template>
  <div class="stack loose">
    <UiLoaded :query="destinations" what="the destinations">
      <template #skeleton><UiSkeleton :rows="2" :height="128" /></template>
      <template #default="{ data }">
        <UiSection
          v-if="data.length > 0"
          title="Destinations"
          description="Each response is stored, then delivered to these."
        >
          <template v-if="signIn.canManage" #actions>
            <UiButton small :icon="Copy" @click="copyId = 'all'">Copy to other forms</UiButton>
          </template>
          <ConnectCard
            v-for="destination in data"
            :key="destination.id"
            :destination
            :activity="activity.error ? undefined : activity.data"
            :offer-retry="justSaved.has(destination.id)"
            @retried="justSaved.delete(destination.id)"
            @rotated="newSecret = $event"
          />
        </UiSection>
        <UiEmpty v-else :icon="Plug" title="No destinations yet">
          Responses are stored, but not sent anywhere.
          {{
            signIn.canManage
              ? 'Start with an email notice, or choose another destination below.'
              : 'A manager can add a destination.'
          }}
          <template v-if="signIn.canManage" #actions>
            <UiButton variant="primary" :icon="Mail" @click="addKind = 'email'"
              >Email me each response</UiButton
            >
          </template>
        </UiEmpty>
        <template v-if="signIn.canManage">
          <KindChooser />
          <DestinationDialog
            v-if="isChoice(addKind)"
            :key="addKind"
            :kind="addKind"
            @saved="added"
            @close="addKind = ''"
          />
          <DestinationDialog
            v-else-if="edited"
            :key="edited.id"
            :kind="edited.kind"
            :destination="edited"
            @saved="saved"
            @close="editId = ''"
          />
          <CopyDialog
            v-else-if="copyId && data.length > 0"
            :form-id="form.id"
            :destinations="data"
            :only="copyId === 'all' ? undefined : copyId"
            @close="copyId = ''"
          />
        </template>
      </template>
    </UiLoaded>
    <HistoryDialog v-if="inHistory" :destination="inHistory" @close="historyId = ''" />
    <SecretDialog
      v-if="newSecret && !addKind && !editId"
      :secret="newSecret"
      @close="newSecret = undefined"
    />
  </div>
</template>
