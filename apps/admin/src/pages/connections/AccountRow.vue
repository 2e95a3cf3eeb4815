<script setup lang="ts">
import { CircleCheck, Pencil, Trash2, Unplug } from '@lucide/vue';
import type { Connection } from '@waybill/contracts';
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import { useAction } from '../../composables/useAction';
import { reachInWords } from '../../destinations/connections/client-guides';
import { METHOD_NAMES } from '../../destinations/connections/provider-guide';
import { invalidate } from '../../queries/cache';
import { removeConnection } from '../../queries/connections';
import { keys } from '../../queries/keys';
import { useSignIn } from '../../stores/sign-in';
import { confirm, UiBadge, UiButton, UiTime } from '../../ui';

const { connection, providerTitle } = defineProps<{ connection: Connection; providerTitle?: string }>();
const emit = defineEmits<{ reconnect: []; rename: [] }>();

const signIn = useSignIn();
const forms = computed(() => new Map(connection.usedBy.map(({ formId, formName }) => [formId, formName])));

const remove = useAction(async () => {
  const { id, displayName } = connection;
  const withdrawal =
    connection.provider === 'oauth2'
      ? 'revoke the secret where it was issued'
      : `remove the app in ${providerTitle}`;
  const question = {
    title: `Remove ${displayName}?`,
    message: `Waybill deletes its copy of the credential. To withdraw the access itself, ${withdrawal}.`,
    action: 'Remove',
    danger: true,
  };
  // One that is in use is refused, with the reason, so there is nothing to confirm.
  await invalidate(keys.connections);
  if (connection.usedBy.length === 0 && !(await confirm(question))) return;
  await removeConnection(id);
  return `Removed ${displayName}`;
});
</script>

<template>
  <tr>
    <td class="wide">
      <div>
        <strong class="label">{{ connection.displayName }}</strong>
        <p class="muted small">{{ providerTitle }} · {{ METHOD_NAMES[connection.method] }}</p>
        <p v-if="connection.provider === 'oauth2'" class="muted small">{{ reachInWords(connection) }}</p>
        <p v-else-if="connection.name && connection.method !== 'webhook'" class="muted small">
          {{ connection.label }}
        </p>
      </div>
    </td>
    <td class="wide">
      <div v-if="connection.brokenAt" class="stack tight">
        <div class="row wrap">
          <UiBadge tone="danger" :icon="Unplug">Reconnect needed</UiBadge>
          <UiTime :at="connection.brokenAt" class="muted" />
        </div>
        <p class="muted small">{{ connection.error }}</p>
      </div>
      <UiBadge v-else tone="success" :icon="CircleCheck">Connected</UiBadge>
    </td>
    <td class="wide" data-label="Used by">
      <span v-if="forms.size === 0" class="muted">{{
        signIn.isOwner ? 'No form yet' : 'No form you can open'
      }}</span>
      <div v-else class="row wrap">
        <RouterLink v-for="[id, name] in forms" :key="id" :to="`/forms/${id}/settings`">{{
          name
        }}</RouterLink>
      </div>
    </td>
    <td>
      <div v-if="signIn.canManage" class="actions row">
        <UiButton small :variant="connection.brokenAt ? 'primary' : 'secondary'" @click="emit('reconnect')">
          Reconnect
        </UiButton>
        <UiButton
          small
          variant="ghost"
          :icon="Pencil"
          :label="`Rename ${connection.displayName}`"
          @click="emit('rename')"
        />
        <UiButton
          small
          variant="ghost"
          :icon="Trash2"
          :label="`Remove ${connection.displayName}`"
          :busy="remove.busy"
          @click="remove.run()"
        />
      </div>
    </td>
  </tr>
</template>

<style scoped>
.actions {
  justify-content: end;
}
</style>
