<script setup lang="ts">
import type { Member } from '@waybill/contracts';
import { useList } from '../../composables/useResource';
import { useSignIn } from '../../stores/sign-in';
import { UiLoaded, UiSection, UiTable } from '../../ui';
import InvitationList from './InvitationList.vue';
import MemberRow from './MemberRow.vue';

const signIn = useSignIn();
const members = useList<Member>('/members', { every: 15_000 });
</script>

<template>
  <div class="stack loose">
    <UiSection
      title="Members"
      description="Viewers read. Managers also edit and repair. Owners also manage members."
    >
      <UiLoaded v-slot="{ data }" :resource="members" what="the members">
        <UiTable label="Members" :columns="['Member', 'Role', 'Joined', 'Actions']">
          <MemberRow
            v-for="member in data"
            :key="member.id"
            :member
            :only-owner="member.role === 'owner' && data.filter(({ role }) => role === 'owner').length === 1"
            @changed="members.reload()"
          />
        </UiTable>
      </UiLoaded>
    </UiSection>
    <InvitationList v-if="signIn.isOwner" />
  </div>
</template>
