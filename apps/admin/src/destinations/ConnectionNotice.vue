<script setup lang="ts">
import type { Destination } from '@waybill/contracts';
import { computed } from 'vue';
import { useUrlQuery } from '../composables/useUrlQuery';
import { connectionQuery } from '../queries/connections';
import { useApiQuery } from '../queries/useApiQuery';
import { useSignIn } from '../stores/sign-in';
import { UiButton, UiError, UiNotice } from '../ui';
import ConnectDialog from './connections/ConnectDialog.vue';
import RetryNotice from './connections/RetryNotice.vue';
import { providerOf } from './providers';

const { destination, connectionId } = defineProps<{ destination: Destination; connectionId: string }>();

const signIn = useSignIn();
const connecting = useUrlQuery().param('connect');
const connection = useApiQuery(() => connectionQuery(connectionId), { every: 3000 });
const provider = computed(() => connection.data && providerOf(connection.data));
</script>

<template>
  <template v-if="connection.data && provider">
    <p v-if="connection.data.displayName !== connection.data.label" class="small muted">
      Sends through {{ connection.data.displayName }}
    </p>
    <UiNotice
      v-if="connection.data.brokenAt"
      tone="danger"
      :title="`Reconnect needed for ${connection.data.displayName}`"
    >
      {{ connection.data.error }} Responses are still stored, and can be sent once
      {{ signIn.canManage ? 'you reconnect' : 'a manager reconnects' }}.
      <template v-if="signIn.canManage" #actions>
        <UiButton small variant="primary" @click="connecting = destination.id">Reconnect</UiButton>
      </template>
    </UiNotice>
    <RetryNotice :connection="connection.data" />
    <ConnectDialog
      v-if="connecting === destination.id && signIn.canManage"
      :provider
      :connection="connection.data"
    />
  </template>
  <UiError
    v-else-if="connection.error"
    what="its connection"
    :error="connection.error"
    @retry="connection.refetch()"
  />
</template>
