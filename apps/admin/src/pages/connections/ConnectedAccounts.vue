<script setup lang="ts">
import { Plug, Plus } from '@lucide/vue';
import type { Connection } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import ConnectDialog from '../../destinations/connections/ConnectDialog.vue';
import RetryNotice from '../../destinations/connections/RetryNotice.vue';
import { providerOf, PROVIDERS } from '../../destinations/providers';
import { connectionsQuery } from '../../queries/connections';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty, UiLoaded, UiSection, UiTable } from '../../ui';
import AccountRow from './AccountRow.vue';
import RenameConnectionDialog from './RenameConnectionDialog.vue';

const signIn = useSignIn();
const connections = useApiQuery(connectionsQuery, { every: 15_000 });
/** A provider's name, or the id of the connection to reconnect. */
const connecting = useUrlQuery().param('connect');
const dialog = computed(() => {
  const connection = connections.data?.find(({ id }) => id === connecting.value);
  const provider = connection ? providerOf(connection) : PROVIDERS.get(connecting.value);
  return provider && { provider, connection };
});

const renaming = ref<Connection>();
</script>

<template>
  <UiSection title="Accounts" description="Connect an account once, then choose it in any form's Settings.">
    <template v-if="signIn.canManage" #actions>
      <div class="row wrap">
        <UiButton
          v-for="[name, { title }] in PROVIDERS"
          :key="name"
          small
          :icon="Plus"
          @click="connecting = name"
        >
          Connect {{ title }}
        </UiButton>
      </div>
    </template>
    <UiLoaded v-slot="{ data }" :query="connections" what="the connected accounts">
      <RetryNotice v-for="connection in data" :key="connection.id" :connection />
      <UiEmpty v-if="data.length === 0" :icon="Plug" title="No accounts connected">
        {{ signIn.canManage ? 'Connect one' : 'A manager can connect one' }} to send responses to it.
      </UiEmpty>
      <UiTable v-else label="Accounts" :columns="['Account', 'Status', 'Used by', 'Actions']">
        <AccountRow
          v-for="connection in data"
          :key="connection.id"
          :connection
          :provider-title="providerOf(connection)?.title"
          @rename="renaming = connection"
          @reconnect="connecting = connection.id"
        />
      </UiTable>
    </UiLoaded>
    <ConnectDialog v-if="dialog && signIn.canManage" v-bind="dialog" />
    <RenameConnectionDialog
      v-if="renaming"
      :connection="renaming"
      @renamed="renaming = undefined"
      @close="renaming = undefined"
    />
  </UiSection>
</template>
