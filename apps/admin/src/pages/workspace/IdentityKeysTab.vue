<script setup lang="ts">
import { BadgeCheck, CircleAlert, Plus } from '@lucide/vue';
import { hasStatus } from '@waybill/api-client';
import { MOST_IDENTITY_KEYS, type CreatedIdentityKey, type IdentityKey } from '@waybill/contracts';
import { computed, shallowRef } from 'vue';
import { asError } from '../../api/as-error';
import { useAction } from '../../composables/useAction';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { identityKeysQuery, removeIdentityKey } from '../../queries/identity-keys';
import { useApiQuery } from '../../queries/useApiQuery';
import {
  confirm,
  UiBadge,
  UiButton,
  UiCode,
  UiEmpty,
  UiLoaded,
  UiNotice,
  UiSection,
  UiTable,
  UiTime,
} from '../../ui';
import NewIdentityKeyDialog from './NewIdentityKeyDialog.vue';
import ShownOnceDialog from './ShownOnceDialog.vue';

const identityKeys = useApiQuery(identityKeysQuery, { every: 15_000 });
const dialog = useUrlQuery().param('dialog');
const created = shallowRef<CreatedIdentityKey>();
const isFull = computed(() => (identityKeys.data?.length ?? 0) >= MOST_IDENTITY_KEYS);

const nameOf = ({ name, lastFour }: IdentityKey) => name ?? `the key …${lastFour}`;

function show(key?: CreatedIdentityKey) {
  created.value = key;
  dialog.value = '';
}

const remove = useAction(async (key: IdentityKey) => {
  const question = { title: `Remove ${nameOf(key)}?`, action: 'Remove', danger: true };
  const message = 'Identities that were signed with it are refused from now on. This cannot be undone.';
  if (!(await confirm({ ...question, message }))) return;
  try {
    await removeIdentityKey(key.id);
  } catch (error) {
    if (!hasStatus(error, 409)) throw error;
    if (!(await confirm({ ...question, message: asError(error).message, action: 'Remove anyway' }))) return;
    await removeIdentityKey(key.id, true);
  }
  return `Removed ${nameOf(key)}`;
});
</script>

<template>
  <UiSection
    title="Identity keys"
    description="Your backend signs with one to say who is answering. To rotate, add a key, deploy it, then remove the old one."
  >
    <template #actions>
      <UiButton variant="primary" :icon="Plus" :disabled="isFull" @click="dialog = 'new-key'"
        >New key</UiButton
      >
    </template>
    <UiNotice v-if="isFull"
      >A workspace can have {{ MOST_IDENTITY_KEYS }} keys. Remove one to add another.</UiNotice
    >
    <UiLoaded v-slot="{ data }" :query="identityKeys" what="the keys">
      <UiEmpty v-if="data.length === 0" :icon="BadgeCheck" title="No identity keys yet">
        Press “New key” to have responses arrive with the signed-in user who gave them.
      </UiEmpty>
      <UiTable v-else label="Identity keys" :columns="['Key', 'Added', 'Last used', 'Actions']">
        <tr v-for="key in data" :key="key.id">
          <td class="wide">
            <div v-if="key.name" class="label">{{ key.name }}</div>
            <div :class="{ muted: key.name }"><code>…{{ key.lastFour }}</code></div>
            <div v-if="key.damaged" class="stack tight">
              <div><UiBadge tone="danger" :icon="CircleAlert">Secret lost</UiBadge></div>
              <p class="muted small">
                What it signs is refused. Press “New key”, and paste your backend’s copy of it.
              </p>
            </div>
          </td>
          <td data-label="Added"><UiTime :at="key.createdAt" /></td>
          <td data-label="Last used">
            <UiTime v-if="key.lastUsedAt" :at="key.lastUsedAt" />
            <template v-else>never</template>
          </td>
          <td class="actions">
            <UiButton small variant="ghost" @click="remove.run(key)">
              Remove<span class="sr-only">{{ nameOf(key) }}</span>
            </UiButton>
          </td>
        </tr>
      </UiTable>
    </UiLoaded>
    <ShownOnceDialog
      v-if="created"
      title="Your new identity key"
      description="Keep it on your server, and never in a page: whoever has it can answer as anyone."
      @close="created = undefined"
    >
      <UiCode :text="created.secret" label="Identity key" copy="Copy key" />
      <UiNotice tone="warning">Copy it now: it is shown only once.</UiNotice>
    </ShownOnceDialog>
    <NewIdentityKeyDialog v-else-if="dialog === 'new-key'" @created="show" @close="dialog = ''" />
  </UiSection>
</template>
