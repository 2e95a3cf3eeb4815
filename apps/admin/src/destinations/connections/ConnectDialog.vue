<script setup lang="ts">
import { ExternalLink, FileUp } from '@lucide/vue';
import { useFileDialog } from '@vueuse/core';
import { ApiError } from '@waybill/api-client';
import type { Connection } from '@waybill/contracts';
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { addConnection, providersQuery, reconnect } from '../../queries/connections';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiFormDialog, UiInput, UiLoaded } from '../../ui';
import { confirmSwitch } from './confirm-switch';
import type { ProviderGuide } from './provider-guide';

/** Far more than a credential, so the server says that a wrong file is too long. */
const LARGEST_FILE_BYTES = 50_000;

// Shown while the URL has `connect`. With `connection`, it reconnects that one.
const { provider, connection, wanted } = defineProps<{
  provider: ProviderGuide;
  connection?: Connection;
  /** After OAuth, which leaves the page, come back with the connection's id in `connected`. */
  wanted?: boolean;
}>();
const emit = defineEmits<{ connected: [connection: Connection] }>();

const router = useRouter();
const { linkTo } = useUrlQuery();
const providers = useApiQuery(providersQuery);
const token = ref('');
const name = ref('');
const behind = (connected?: string) => linkTo({ connect: undefined, connected });

const authorize = useAction(async () => {
  const { url } = await api.post('/api/v1/oauth/start', {
    body: {
      provider: provider.name,
      connectionId: connection?.id,
      name: name.value,
      switchAccount: false,
      returnTo: router.resolve(behind(wanted ? 'wanted' : undefined)).fullPath,
    },
  });
  location.assign(url);
});

const files = useFileDialog({ multiple: false, reset: true });
files.onChange((chosen) => {
  if (!chosen?.[0]) return;
  // Unlike `File.text()`, it follows a UTF-16 byte order mark.
  const reader = new FileReader();
  reader.onload = () => (token.value = reader.result as string);
  reader.readAsText(chosen[0].slice(0, LARGEST_FILE_BYTES));
});

/** Undefined when the credential is another account's, and the person would rather not switch. */
async function reconnectOrSwitch({ id }: Connection): Promise<Connection | undefined> {
  const send = (switchAccount: boolean) => reconnect(id, { token: token.value, switchAccount });
  try {
    return await send(false);
  } catch (error) {
    if (!(error instanceof ApiError) || error.fields[0]?.field !== 'switchAccount') throw error;
    return (await confirmSwitch(error.message)) ? send(true) : undefined;
  }
}

async function paste() {
  const saved = await (connection
    ? reconnectOrSwitch(connection)
    : addConnection({ provider: provider.name, token: token.value, name: name.value }));
  if (!saved) return undefined;
  emit('connected', saved);
  await router.replace(behind());
  return `${connection ? 'Reconnected' : 'Connected'} ${saved.displayName}`;
}
</script>

<template>
  <UiFormDialog
    :title="connection ? `Reconnect ${connection.displayName}` : `Connect ${provider.title}`"
    :description="
      connection
        ? 'Its destinations and their history are kept.'
        : 'Every form in this workspace can then use it.'
    "
    :action="connection ? 'Reconnect' : 'Connect'"
    :submit="paste"
    @close="router.push(behind())"
  >
    <UiLoaded v-slot="{ data }" :query="providers" what="the ways to connect">
      <template v-if="data.some(({ id, oauth }) => id === provider.name && oauth)">
        <UiButton variant="primary" :icon="ExternalLink" :busy="authorize.busy" @click="authorize.run()">
          Continue to {{ provider.title }}
        </UiButton>
        <p class="or row muted small">or paste a credential</p>
      </template>
      <p v-else class="muted small">
        To offer a sign-in with {{ provider.title }} here, whoever runs Waybill sets
        <span class="mono">WAYBILL_{{ provider.name.toUpperCase() }}_CLIENT_ID</span> and its secret.
        {{ provider.oauthHint }}
      </p>
    </UiLoaded>
    <UiInput
      v-model="token"
      name="token"
      :label="provider.paste.label"
      :hint="provider.paste.hint"
      :rows="provider.paste.rows"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
    />
    <div v-if="provider.paste.fileTypes">
      <UiButton small :icon="FileUp" @click="files.open({ accept: provider.paste.fileTypes })"
        >Choose file</UiButton
      >
    </div>
    <UiInput
      v-if="!connection"
      v-model="name"
      name="name"
      label="Connection name"
      hint="What lists and pickers call it, such as “Sales”."
      autocomplete="off"
      optional
    />
  </UiFormDialog>
</template>

<style scoped>
.or::before,
.or::after {
  content: '';
  flex: 1;
  border-top: 1px solid var(--border);
}
</style>
