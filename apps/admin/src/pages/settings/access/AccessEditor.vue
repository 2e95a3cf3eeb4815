<script setup lang="ts">
import { ApiError } from '@waybill/api-client';
import type { FormAccess, Member } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { useAction } from '../../../composables/useAction';
import { useEdits } from '../../../edits/useEdits';
import { plural } from '../../../format/numbers';
import { invalidate } from '../../../queries/cache';
import { loadFormAccess, setFormAccess } from '../../../queries/form-access';
import { keys } from '../../../queries/keys';
import { useSignIn } from '../../../stores/sign-in';
import { confirm, UiButton, UiCheckbox, UiField, UiForm, UiInput, UiNotice } from '../../../ui';
import { useCurrentForm } from '../../form/current-form';
import { ROLE_CHOICES } from '../../workspace/choices';

const SEARCH_FROM = 10;

const { access, members } = defineProps<{ access: FormAccess; members: Member[] }>();
defineEmits<{ cancel: [] }>();
const signIn = useSignIn();
const { form } = useCurrentForm();
const { id } = form.value;

// Each member is a value of their own, so that two people's changes to the list both stand.
type Named = Record<string, true | undefined>;
const valuesOf = ({ memberIds }: FormAccess): Named =>
  Object.fromEntries(memberIds.map((each) => [each, true]));
const { draft, save } = useEdits(access, { valuesOf, load: () => loadFormAccess(id), live: () => access });

const isFixed = (member: Member) => member.role === 'owner' || member.id === signIn.user?.id;
const canOpen = (member: Member) => isFixed(member) || Boolean(draft.value[member.id]);
function hintOf({ name, email, role }: Member): string {
  const standing = role === 'owner' ? 'Owners open every form' : ROLE_CHOICES[role].label;
  return email === name ? standing : `${email} · ${standing}`;
}

const search = ref('');
const shown = computed(() => {
  const wanted = search.value.trim().toLowerCase();
  return members
    .filter((member) => signIn.canManage || canOpen(member))
    .filter(({ name, email }) => `${name} ${email}`.toLowerCase().includes(wanted));
});
const alertsGoToOwners = computed(() => {
  const address = form.value.notificationEmail?.toLowerCase();
  return address && !members.some((member) => member.email === address && canOpen(member));
});

async function submit() {
  const { restricted } = access;
  const saved = await save(async (changes, current) => {
    if (restricted && !current.restricted) {
      await invalidate(keys.form);
      throw new ApiError(409, 'Someone else has just opened this form to everyone, so nothing was saved.');
    }
    // Someone who was ticked here may have left since.
    await invalidate(keys.members);
    const known = new Set([...current.memberIds, ...members.map((member) => member.id)]);
    const named: Named = { ...valuesOf(current), ...changes };
    if (signIn.user && !signIn.isOwner) named[signIn.user.id] = true;
    const memberIds = [...known].filter((each) => named[each]);
    return setFormAccess(id, { restricted: true, memberIds, editCount: current.editCount });
  });
  const others = members.filter((member) => member.role !== 'owner' && saved.memberIds.includes(member.id));
  return `Restricted to the owners${others.length > 0 ? ` and ${plural(others.length, 'other member')}` : ''}`;
}

const lift = useAction(async () => {
  const { editCount } = access;
  const message = 'Every member, and their API tokens, can then read all of its responses.';
  if (!(await confirm({ title: 'Open this form to everyone?', message, action: 'Open to everyone' }))) return;
  await setFormAccess(id, { restricted: false, memberIds: [], editCount });
  return 'Everyone in the workspace can open this form';
});
</script>

<template>
  <UiForm :submit>
    <UiInput
      v-if="members.length >= SEARCH_FROM || search"
      v-model="search"
      type="search"
      label="Search members"
      placeholder="Search members"
      hide-label
      @keydown.enter.prevent
    />
    <UiField name="memberIds" label="Members who can open it" group>
      <div class="members stack tight">
        <UiCheckbox
          v-for="member in shown"
          :key="member.id"
          :model-value="canOpen(member)"
          :label="member.id === signIn.user?.id ? `${member.name} (you)` : member.name"
          :hint="hintOf(member)"
          :disabled="!signIn.canManage || isFixed(member)"
          @update:model-value="draft[member.id] = $event || undefined"
        />
        <p v-if="shown.length === 0" class="small muted">No member has that name or address.</p>
      </div>
    </UiField>
    <template v-if="signIn.canManage">
      <UiNotice v-if="alertsGoToOwners" tone="warning" title="Alerts go to the owners">
        The notification address, {{ form.notificationEmail }}, is not that of anyone who is ticked here.
      </UiNotice>
      <UiNotice v-if="form.fileLinks === 'anyone'" tone="warning" title="Links to files stay public">
        Anyone who has a link can open its file. Change that under “Links to files”.
      </UiNotice>
      <p v-if="form.destinationCount > 0" class="small muted">
        Its destinations still get every response, whoever reads them there.
      </p>
      <div v-if="access.restricted" class="row wrap">
        <UiButton type="submit">Save members</UiButton>
        <UiButton variant="ghost" :busy="lift.busy" @click="lift.run()">Open to everyone</UiButton>
      </div>
      <div v-else class="row wrap">
        <UiButton type="submit" variant="primary">Restrict to these members</UiButton>
        <UiButton variant="ghost" @click="$emit('cancel')">Cancel</UiButton>
      </div>
    </template>
  </UiForm>
</template>

<style scoped>
.members {
  overflow-wrap: anywhere;
}
</style>
