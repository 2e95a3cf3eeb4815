<script setup lang="ts">
import { ChevronDown } from '@lucide/vue';
import { asRole, type Member, type Role } from '@waybill/contracts';
import { computed } from 'vue';
import { useAction } from '../../composables/useAction';
import { removeMember, setCanExport, setRole } from '../../queries/members';
import { useSignIn } from '../../stores/sign-in';
import { confirm, UiBadge, UiButton, UiMenu, UiMenuItem, UiTime } from '../../ui';
import { exportWords, ROLE_CHOICES } from './choices';

const { member } = defineProps<{ member: Member; onlyOwner: boolean }>();

const signIn = useSignIn();
const isSelf = computed(() => member.id === signIn.user?.id);

const changeRole = useAction(async (role: Role) => {
  if (role === member.role) return;
  const message =
    'You will no longer manage members, or open restricted forms that do not name you. Only another owner can undo this.';
  if (isSelf.value && !(await confirm({ title: `Become ${asRole(role)}?`, message, action: 'Step down' })))
    return;
  await setRole(member.id, role);
  if (isSelf.value) await signIn.refresh();
  return `${member.name} is now ${asRole(role)}`;
});

const changeExport = useAction(async (canExport: boolean) => {
  if (canExport === member.canExport) return;
  await setCanExport(member.id, canExport);
  return `${member.name} can ${canExport ? 'now' : 'no longer'} export responses`;
});

const remove = useAction(async () => {
  const { id, name } = member;
  const message = 'They lose access at once. Their API tokens and the invitations they sent stop working.';
  if (!(await confirm({ title: `Remove ${name}?`, message, action: 'Remove', danger: true }))) return;
  await removeMember(id);
  return `Removed ${name}`;
});
</script>

<template>
  <tr>
    <td class="wide">
      <div class="row wrap">
        <span class="label">{{ member.name }}</span>
        <UiBadge v-if="isSelf">You</UiBadge>
      </div>
      <div v-if="member.email !== member.name" class="muted">{{ member.email }}</div>
    </td>
    <td>
      <UiMenu v-if="signIn.isOwner && !onlyOwner" align="start">
        <template #trigger>
          <UiButton small :busy="changeRole.busy">
            <span class="sr-only">Role of {{ member.name }}:</span>
            {{ ROLE_CHOICES[member.role].label }}
            <ChevronDown class="muted" />
          </UiButton>
        </template>
        <UiMenuItem
          v-for="{ value, label } in ROLE_CHOICES"
          :key="value"
          :checked="value === member.role"
          @select="changeRole.run(value)"
        >
          {{ label }}
        </UiMenuItem>
      </UiMenu>
      <template v-else>{{ ROLE_CHOICES[member.role].label }}</template>
    </td>
    <td data-label="Export">
      <UiMenu v-if="signIn.isOwner && member.role !== 'owner'" align="start">
        <template #trigger>
          <UiButton small :busy="changeExport.busy">
            <span class="sr-only">Exporting by {{ member.name }}:</span>
            {{ exportWords(member.canExport) }}
            <ChevronDown class="muted" />
          </UiButton>
        </template>
        <UiMenuItem
          v-for="value in [true, false]"
          :key="String(value)"
          :checked="value === member.canExport"
          @select="changeExport.run(value)"
        >
          {{ exportWords(value) }}
        </UiMenuItem>
      </UiMenu>
      <template v-else>{{ exportWords(member.canExport) }}</template>
    </td>
    <td data-label="Joined"><UiTime :at="member.joinedAt" /></td>
    <td class="actions">
      <UiButton
        v-if="signIn.isOwner && !isSelf"
        small
        variant="ghost"
        :busy="remove.busy"
        @click="remove.run()"
      >
        Remove<span class="sr-only">{{ member.name }}</span>
      </UiButton>
    </td>
  </tr>
</template>
