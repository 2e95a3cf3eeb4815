<script setup lang="ts">
import { membersQuery } from '../../queries/members';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiLoaded, UiSection, UiTable } from '../../ui';
import AllowedDomains from '../single-sign-on/AllowedDomains.vue';
import InvitationList from './InvitationList.vue';
import MemberRow from './MemberRow.vue';

const signIn = useSignIn();
const members = useApiQuery(membersQuery, { every: 15_000 });
</script>

<template>
  <div class="stack loose">
    <UiSection
      title="Members"
      description="Viewers read. Managers also edit and repair. Owners also manage members."
    >
      <UiLoaded v-slot="{ data }" :query="members" what="the members">
        <UiTable label="Members" :columns="['Member', 'Role', 'Export', 'Joined', 'Actions']">
          <MemberRow
            v-for="member in data"
            :key="member.id"
            :member
            :only-owner="member.role === 'owner' && data.filter(({ role }) => role === 'owner').length === 1"
          />
        </UiTable>
      </UiLoaded>
    </UiSection>
    <InvitationList v-if="signIn.isOwner" />
    <AllowedDomains v-if="signIn.isOwner" />
  </div>
</template>
