<script setup lang="ts">
import { KeyRound, Plus } from '@lucide/vue';
import type { ApiToken, CreatedApiToken } from '@waybill/contracts';
import { shallowRef } from 'vue';
import { useAction } from '../../composables/useAction';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { revokeToken, tokensQuery } from '../../queries/tokens';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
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
import { SCOPE_CHOICES } from './choices';
import ExpiryCell from './ExpiryCell.vue';
import NewTokenDialog from './NewTokenDialog.vue';
import ShownOnceDialog from './ShownOnceDialog.vue';

const signIn = useSignIn();
const tokens = useApiQuery(tokensQuery, { every: 15_000 });
const dialog = useUrlQuery().param('dialog');
const created = shallowRef<CreatedApiToken>();

function show(token: CreatedApiToken) {
  created.value = token;
  dialog.value = '';
}

const revoke = useAction(async ({ id, name }: ApiToken) => {
  const message = 'Whatever uses it is refused from now on. This cannot be undone.';
  if (!(await confirm({ title: `Revoke ${name}?`, message, action: 'Revoke', danger: true }))) return;
  await revokeToken(id);
  return `Revoked ${name}`;
});
</script>

<template>
  <UiSection
    :title="signIn.isOwner ? 'API tokens' : 'Your API tokens'"
    description="A token acts for the member who made it, within its scopes and the forms that they can open. It never manages members or tokens."
  >
    <template #actions>
      <UiButton variant="primary" :icon="Plus" @click="dialog = 'new-token'">New token</UiButton>
    </template>
    <UiLoaded v-slot="{ data }" :query="tokens" what="the tokens">
      <UiEmpty v-if="data.length === 0" :icon="KeyRound" title="No API tokens yet">
        Press “New token” to let a script read responses or repair deliveries.
      </UiEmpty>
      <UiTable v-else label="API tokens" :columns="['Token', 'Scopes', 'Last used', 'Expires', 'Actions']">
        <tr v-for="token in data" :key="token.id">
          <td class="wide">
            <div class="label">{{ token.name }}</div>
            <div class="muted"><code>wb_…{{ token.lastFour }}</code> · {{ token.createdBy.name }}</div>
          </td>
          <td class="wide">
            <div class="row wrap">
              <UiBadge v-for="scope in token.scopes" :key="scope">{{ SCOPE_CHOICES[scope].label }}</UiBadge>
              <UiBadge v-if="token.canExport">Export</UiBadge>
            </div>
          </td>
          <td data-label="Last used">
            <UiTime v-if="token.lastUsedAt" :at="token.lastUsedAt" />
            <template v-else>never</template>
          </td>
          <ExpiryCell :at="token.expiresAt" />
          <td class="actions">
            <UiButton small variant="ghost" @click="revoke.run(token)">
              Revoke<span class="sr-only">{{ token.name }}</span>
            </UiButton>
          </td>
        </tr>
      </UiTable>
    </UiLoaded>
    <ShownOnceDialog
      v-if="created"
      title="Your new token"
      description="Send it with each request, as “Authorization: Bearer” and the token."
      @close="created = undefined"
    >
      <UiCode :text="created.token" label="API token" copy="Copy token" />
      <UiNotice tone="warning">Copy it now: it is shown only once.</UiNotice>
    </ShownOnceDialog>
    <NewTokenDialog v-else-if="dialog === 'new-token'" @created="show" @close="dialog = ''" />
  </UiSection>
</template>
