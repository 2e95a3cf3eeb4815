<script setup lang="ts">
import type { Connection } from '@waybill/contracts';
import ClientDialog from './ClientDialog.vue';
import type { ProviderGuide } from './provider-guide';
import ServiceDialog from './ServiceDialog.vue';

// Shown while the URL has `connect`. With `connection`, it reconnects that one.
defineProps<{
  provider: ProviderGuide;
  connection?: Connection;
  /** After OAuth, which leaves the page, come back with the connection's id in `connected`. */
  wanted?: boolean;
  /** What the destination that wants an OAuth client will call. */
  apiUrl?: string;
}>();
const emit = defineEmits<{ connected: [connection: Connection] }>();
</script>

<template>
  <ClientDialog
    v-if="provider.name === 'oauth2'"
    :provider
    :connection
    :api-url
    @connected="emit('connected', $event)"
  />
  <ServiceDialog v-else :provider :connection :wanted @connected="emit('connected', $event)" />
</template>
