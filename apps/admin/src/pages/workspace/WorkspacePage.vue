<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { asRole } from '@waybill/contracts';
import { computed } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiPage, UiTabs } from '../../ui';
import AuditTab from './audit/AuditTab.vue';
import IdentityKeysTab from './IdentityKeysTab.vue';
import MembersTab from './MembersTab.vue';
import NewWorkspaceDialog from './NewWorkspaceDialog.vue';
import PeopleTab from './people/PeopleTab.vue';
import TokensTab from './TokensTab.vue';
import WorkspaceSettingsTab from './WorkspaceSettingsTab.vue';

const MEMBERS = { label: 'Members', name: 'members', component: MembersTab };
const TOKENS = { label: 'API tokens', name: 'tokens', component: TokensTab };
const IDENTITY = { label: 'Identity keys', name: 'identity', component: IdentityKeysTab };
const PEOPLE = { label: 'Find a person', name: 'people', component: PeopleTab };
const AUDIT = { label: 'Audit log', name: 'audit', component: AuditTab };
const SETTINGS = { label: 'Settings', name: 'settings', component: WorkspaceSettingsTab };

const signIn = useSignIn();
const { param } = useUrlQuery();
const [chosen, dialog] = [param('tab'), param('dialog')];
const offered = computed(() =>
  signIn.canManage
    ? [MEMBERS, TOKENS, IDENTITY, PEOPLE, ...(signIn.isOwner ? [AUDIT] : []), SETTINGS]
    : [MEMBERS, PEOPLE, SETTINGS],
);
const current = computed(() => offered.value.find(({ name }) => name === chosen.value) ?? MEMBERS);
const tabs = computed(() =>
  offered.value.map((tab) => ({
    label: tab.label,
    to: { query: { tab: tab.name } },
    current: tab === current.value,
  })),
);
</script>

<template>
  <UiPage
    v-if="signIn.workspace"
    :title="signIn.workspace.name"
    :description="`You are ${asRole(signIn.workspace.role)} of this workspace.`"
  >
    <template #actions>
      <UiButton v-if="signIn.isOwner" :icon="Plus" @click="dialog = 'new-workspace'">New workspace</UiButton>
    </template>
    <UiTabs class="sections" label="Workspace sections" :tabs />
    <component :is="current.component" />
    <NewWorkspaceDialog v-if="signIn.isOwner && dialog === 'new-workspace'" @close="dialog = ''" />
  </UiPage>
</template>

<style scoped>
/* An owner's tabs do not fit across a phone, and those out of sight would never be found. */
nav.sections {
  flex-wrap: wrap;
  justify-content: start;
  gap: 0 min(var(--space-5), var(--gutter));
}
</style>
