<script setup lang="ts">
import { MailPlus, RefreshCw, UserPlus, X } from '@lucide/vue';
import { INVITATION_DAYS, type CreatedInvitation, type Invitation } from '@waybill/contracts';
import { shallowRef } from 'vue';
import { useAction } from '../../composables/useAction';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { invitationsQuery, invite, withdrawInvitation } from '../../queries/members';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiEmpty, UiLoaded, UiMenu, UiMenuItem, UiSection, UiTable } from '../../ui';
import { exportWords, ROLE_CHOICES } from './choices';
import ExpiryCell from './ExpiryCell.vue';
import InvitationLinkDialog from './InvitationLinkDialog.vue';
import InviteDialog from './InviteDialog.vue';

const invitations = useApiQuery(invitationsQuery, { every: 15_000 });
const dialog = useUrlQuery().param('dialog');
const created = shallowRef<CreatedInvitation>();

function closeLink() {
  created.value = undefined;
  dialog.value = '';
}

const renew = useAction(async ({ email, role, canExport }: Invitation) => {
  created.value = await invite({ email, role, canExport });
});

const withdraw = useAction(async ({ id, email }: Invitation) => {
  await withdrawInvitation(id);
  return `Withdrew the invitation to ${email}`;
});
</script>

<template>
  <UiSection title="Invitations" :description="`Each link works once, for ${INVITATION_DAYS} days.`">
    <template #actions>
      <UiButton variant="primary" :icon="UserPlus" @click="dialog = 'invite'">Invite someone</UiButton>
    </template>
    <UiLoaded v-slot="{ data }" :query="invitations" what="the invitations">
      <UiEmpty v-if="data.length === 0" :icon="MailPlus" title="No open invitations">
        Invite a colleague by email, or copy a link and pass it on yourself.
      </UiEmpty>
      <UiTable v-else label="Invitations" :columns="['Email', 'Role', 'Export', 'Expires', 'Actions']">
        <tr v-for="invitation in data" :key="invitation.id">
          <td class="wide label">{{ invitation.email }}</td>
          <td>{{ ROLE_CHOICES[invitation.role].label }}</td>
          <td data-label="Export">{{ exportWords(invitation.canExport) }}</td>
          <ExpiryCell :at="invitation.expiresAt" />
          <td class="actions">
            <UiMenu :label="`Actions for ${invitation.email}`">
              <UiMenuItem :icon="RefreshCw" @select="renew.run(invitation)">Invite again</UiMenuItem>
              <UiMenuItem :icon="X" danger @select="withdraw.run(invitation)">Withdraw</UiMenuItem>
            </UiMenu>
          </td>
        </tr>
      </UiTable>
    </UiLoaded>
    <InvitationLinkDialog v-if="created" :invitation="created" @close="closeLink" />
    <InviteDialog v-else-if="dialog === 'invite'" @invited="created = $event" @close="dialog = ''" />
  </UiSection>
</template>
