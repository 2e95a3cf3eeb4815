<script setup lang="ts">
import { hasStatus } from '@waybill/api-client';
import type { ListedSignIn } from '@waybill/contracts';
import { useAction } from '../../composables/useAction';
import { endOtherSignIns, endSignIn, signInsQuery } from '../../queries/account';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiBadge, UiButton, UiLoaded, UiSection, UiTable, UiTime } from '../../ui';

const signIns = useApiQuery(signInsQuery, { every: 15_000 });
const nameOf = ({ browser }: ListedSignIn) => browser ?? 'Unknown browser';

const end = useAction(async (signIn: ListedSignIn) => {
  await endSignIn(signIn.id).catch((error: unknown) => {
    if (!hasStatus(error, 404)) throw error;
    // It has ended by itself since the list was loaded.
    return signIns.refetch();
  });
  return `${nameOf(signIn)} is signed out`;
});

const endOthers = useAction(async () => {
  await endOtherSignIns();
  return 'You are signed out everywhere else';
});
</script>

<template>
  <UiSection title="Sign-ins" description="If you do not know one of these, end it and change your password.">
    <template #actions>
      <UiButton v-if="(signIns.data?.length ?? 0) > 1" :busy="endOthers.busy" @click="endOthers.run()">
        End all others
      </UiButton>
    </template>
    <UiLoaded v-slot="{ data }" :query="signIns" what="your sign-ins">
      <UiTable label="Sign-ins" :columns="['Browser', 'Began', 'Last seen', 'Actions']">
        <tr v-for="signIn in data" :key="signIn.id">
          <td class="wide">
            <div class="label">{{ nameOf(signIn) }}</div>
            <div class="muted">{{ signIn.address ?? 'Unknown address' }}</div>
          </td>
          <td data-label="Began"><UiTime :at="signIn.beganAt" /></td>
          <td data-label="Last seen">
            <template v-if="signIn.current">now</template>
            <UiTime v-else-if="signIn.lastSeenAt" :at="signIn.lastSeenAt" />
            <template v-else>unknown</template>
          </td>
          <td class="actions">
            <UiBadge v-if="signIn.current" tone="accent">This browser</UiBadge>
            <!-- A double click must not reach the row that moves up. -->
            <UiButton v-else small variant="ghost" :busy="false" @click="end.run(signIn)">
              End<span class="sr-only">the sign-in of {{ nameOf(signIn) }}</span>
            </UiButton>
          </td>
        </tr>
      </UiTable>
    </UiLoaded>
  </UiSection>
</template>
