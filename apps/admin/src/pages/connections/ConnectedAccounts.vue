<script setup lang="ts">
import { Plug, Plus } from '@lucide/vue';
import type { Connection } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { useList } from '../../composables/useResource';
import ConnectDialog from '../../destinations/connections/ConnectDialog.vue';
import RetryNotice from '../../destinations/connections/RetryNotice.vue';
import { KINDS } from '../../destinations/kinds';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty, UiLoaded, UiSection, UiTable } from '../../ui';
import AccountRow from './AccountRow.vue';
import RenameConnectionDialog from './RenameConnectionDialog.vue';

const PROVIDERS = Object.values(KINDS).flatMap(({ provider }) => provider ?? []);
const providerNamed = (wanted: string) => PROVIDERS.find(({ name }) => name === wanted);

const signIn = useSignIn();
const connections = useList<Connection>('/connections', { every: 15_000 });
/** A provider's name, or the id of the connection to reconnect. */
const connecting = useUrlQuery().param('connect');
const dialog = computed(() => {
  const connection = connections.data?.find(({ id }) => id === connecting.value);
  const provider = providerNamed(connection?.provider ?? connecting.value);
  return provider && { provider, connection };
});

const renaming = ref<Connection>();
function renamed() {
  renaming.value = undefined;
  void connections.reload();
}
</script>

<template>
  <UiSection title="Accounts" description="Connect an account once, then choose it in any form's Settings.">
    <template v-if="signIn.canManage" #actions>
      <div class="row wrap">
        <UiButton
          v-for="{ name, title } in PROVIDERS"
          :key="name"
          small
          :icon="Plus"
          @click="connecting = name"
        >
          Connect {{ title }}
        </UiButton>
      </div>
    </template>
    <UiLoaded v-slot="{ data }" :resource="connections" what="the connected accounts">
      <RetryNotice
        v-for="connection in data"
        :key="connection.id"
        :connection
        :refresh="connections.reload"
      />
      <UiEmpty v-if="data.length === 0" :icon="Plug" title="No accounts connected">
        {{ signIn.canManage ? 'Connect one' : 'A manager can connect one' }} to send responses to it.
      </UiEmpty>
      <UiTable v-else label="Accounts" :columns="['Account', 'Status', 'Used by', 'Actions']">
        <AccountRow
          v-for="connection in data"
          :key="connection.id"
          :connection
          :provider-title="providerNamed(connection.provider)?.title"
          :refresh="connections.reload"
          @rename="renaming = connection"
          @reconnect="connecting = connection.id"
        />
      </UiTable>
    </UiLoaded>
    <ConnectDialog v-if="dialog && signIn.canManage" v-bind="dialog" @connected="connections.reload()" />
    <RenameConnectionDialog
      v-if="renaming"
      :connection="renaming"
      @renamed="renamed"
      @close="renaming = undefined"
    />
  </UiSection>
</template>
