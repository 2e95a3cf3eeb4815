<script setup lang="ts">
import { ExternalLink, FileUp } from '@lucide/vue';
import { useFileDialog } from '@vueuse/core';
import type { Connection } from '@waybill/contracts';
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { providersQuery } from '../../queries/connections';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiInput, UiLoaded } from '../../ui';
import CredentialDialog from './CredentialDialog.vue';
import type { ServiceGuide } from './provider-guide';

/** Far more than a credential, so the server says that a wrong file is too long. */
const LARGEST_FILE_BYTES = 50_000;

const { provider, connection, wanted } = defineProps<{
  provider: ServiceGuide;
  connection?: Connection;
  wanted?: boolean;
}>();

const router = useRouter();
const { linkTo } = useUrlQuery();
const providers = useApiQuery(providersQuery);
const token = ref('');
const name = ref('');

const authorize = useAction(async () => {
  const { url } = await api.post('/api/v1/oauth/start', {
    body: {
      provider: provider.name,
      connectionId: connection?.id,
      name: name.value,
      switchAccount: false,
      returnTo: router.resolve(linkTo({ connect: undefined, connected: wanted ? 'wanted' : undefined }))
        .fullPath,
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
</script>

<template>
  <CredentialDialog
    v-model:name="name"
    :provider-title="provider.title"
    :connection
    :credential="() => ({ provider: provider.name, token })"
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
  </CredentialDialog>
</template>

<style scoped>
.or::before,
.or::after {
  content: '';
  flex: 1;
  border-top: 1px solid var(--border);
}
</style>
