<script setup lang="ts">
import { Plus } from '@lucide/vue';
import type { Connection } from '@waybill/contracts';
import { computed, watchEffect } from 'vue';
import { useRouter } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { connectionsQuery } from '../../queries/connections';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiField, UiLoaded, UiNotice, UiSelect } from '../../ui';
import { clientGuideOf, reachInWords } from './client-guides';
import ConnectDialog from './ConnectDialog.vue';
import { METHOD_NAMES, type ProviderGuide } from './provider-guide';

// Picks or adds the account in a destination's settings. The slot holds the settings that need a working one.
const { provider } = defineProps<{
  provider: ProviderGuide;
  /** What the destination calls, to suggest to a new OAuth client. */
  apiUrl?: string;
}>();
const chosenId = defineModel<string>();
const emit = defineEmits<{ switched: [] }>();
defineSlots<{ default?(props: { connection: Connection }): unknown }>();

const router = useRouter();
const { param, linkTo } = useUrlQuery();
const connecting = param('connect');
const all = useApiQuery(connectionsQuery, { every: 15_000 });
const isClient = computed(() => provider.name === 'oauth2');
const label = computed(() =>
  provider.name === 'oauth2' && provider.id === 'oauth2' ? provider.title : `${provider.title} account`,
);
const fits = (each: Connection) =>
  provider.name !== 'oauth2' || provider.fits(each) || each.id === chosenId.value;
const accounts = computed(
  () => all.data?.filter((each) => each.provider === provider.name && fits(each)) ?? [],
);
const chosen = computed(() => accounts.value.find(({ id }) => id === chosenId.value));
const options = computed(() =>
  accounts.value.map(({ id, displayName, method }) => ({
    value: id,
    label: isClient.value ? displayName : `${displayName} · ${METHOD_NAMES[method]}`,
  })),
);

function choose(id: string | undefined) {
  if (id === chosenId.value) return;
  if (chosenId.value) emit('switched');
  chosenId.value = id;
}

async function connected({ id }: Connection) {
  // While the list lacks the new account, another would be chosen in its place.
  await all.refetch();
  choose(id);
}

// Taken out of the URL, where it would also switch the account of the next destination opened.
let backFromConsent = param('connected').value;
if (backFromConsent) void router.replace(linkTo({ connected: undefined }));
watchEffect(() => {
  if (!all.data) return;
  const fresh = accounts.value.find(({ id }) => id === backFromConsent);
  backFromConsent = '';
  choose(
    (fresh ?? chosen.value ?? accounts.value.find(({ brokenAt }) => !brokenAt) ?? accounts.value[0])?.id,
  );
});
</script>

<template>
  <UiLoaded :query="all" what="the connected accounts">
    <div v-if="accounts.length > 0" class="stack tight">
      <UiSelect
        :model-value="chosenId"
        name="connectionId"
        :label
        :hint="isClient && chosen ? reachInWords(chosen) : undefined"
        :options
        @update:model-value="choose"
      />
      <div>
        <UiButton small variant="ghost" :icon="Plus" @click="connecting = provider.name">
          Connect another account
        </UiButton>
      </div>
    </div>
    <UiField v-else name="connectionId" :label :check="() => `Connect ${provider.title} first.`" group>
      <div>
        <UiButton :icon="Plus" @click="connecting = provider.name">Connect {{ provider.title }}</UiButton>
      </div>
    </UiField>
    <UiNotice v-if="chosen?.brokenAt" tone="danger" title="Reconnect needed">
      {{ chosen.error }}
      <template #actions><UiButton small @click="connecting = 'again'">Reconnect</UiButton></template>
    </UiNotice>
    <div v-else-if="chosen && $slots.default" :key="chosen.id" class="stack">
      <slot :connection="chosen" />
    </div>
    <ConnectDialog
      v-if="connecting === provider.name || connecting === 'again'"
      :provider="isClient && chosen && connecting === 'again' ? clientGuideOf(chosen) : provider"
      :api-url
      :connection="connecting === 'again' ? chosen : undefined"
      wanted
      @connected="connected"
    />
  </UiLoaded>
</template>
