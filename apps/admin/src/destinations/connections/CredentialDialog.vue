<script setup lang="ts">
import { ApiError, type RequestBody } from '@waybill/api-client';
import type { Connection } from '@waybill/contracts';
import { useRouter } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { addConnection, reconnect } from '../../queries/connections';
import { UiFormDialog, UiInput } from '../../ui';
import { confirmSwitch } from './confirm-switch';

// Saves the credential that is entered in its slot.
const { connection, credential } = defineProps<{
  providerTitle: string;
  connection?: Connection;
  credential: () => RequestBody<'post', '/api/v1/connections'>;
}>();
const name = defineModel<string>('name', { default: '' });
const emit = defineEmits<{ connected: [connection: Connection] }>();

const router = useRouter();
const { linkTo } = useUrlQuery();
const behind = () => linkTo({ connect: undefined, connected: undefined });

/** Undefined when the credential is another account's, and the person would rather not switch. */
async function reconnectOrSwitch({ id }: Connection): Promise<Connection | undefined> {
  const { provider, ...entered } = credential();
  const send = (switchAccount: boolean) => reconnect(id, { ...entered, switchAccount });
  try {
    return await send(false);
  } catch (error) {
    if (!(error instanceof ApiError) || error.fields[0]?.field !== 'switchAccount') throw error;
    return (await confirmSwitch(error.message)) ? send(true) : undefined;
  }
}

async function save() {
  const saved = await (connection
    ? reconnectOrSwitch(connection)
    : addConnection({ ...credential(), name: name.value }));
  if (!saved) return undefined;
  emit('connected', saved);
  await router.replace(behind());
  return `${connection ? 'Reconnected' : 'Connected'} ${saved.displayName}`;
}
</script>

<template>
  <UiFormDialog
    :title="connection ? `Reconnect ${connection.displayName}` : `Connect ${providerTitle}`"
    :description="
      connection
        ? 'Its destinations and their history are kept.'
        : 'Every form in this workspace can then use it.'
    "
    :action="connection ? 'Reconnect' : 'Connect'"
    :submit="save"
    @close="router.push(behind())"
  >
    <slot />
    <UiInput
      v-if="!connection"
      v-model="name"
      name="name"
      label="Connection name"
      hint="What lists and pickers call it, such as “Sales”."
      autocomplete="off"
      optional
    />
    <slot name="advanced" />
  </UiFormDialog>
</template>
