<script setup lang="ts">
import type { CreatedInvitation, InviteRequest } from '@waybill/contracts';
import { reactive } from 'vue';
import { invite } from '../../queries/members';
import { passwordResetQuery } from '../../queries/public';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiCheckbox, UiFormDialog, UiInput, UiRadioCards } from '../../ui';
import { ROLE_CHOICES } from './choices';

const emit = defineEmits<{ invited: [invitation: CreatedInvitation] }>();
const mail = useApiQuery(passwordResetQuery);
const request = reactive<InviteRequest>({ email: '', role: 'viewer', sendMail: true });

async function submit() {
  emit('invited', await invite(request));
}
</script>

<template>
  <UiFormDialog title="Invite someone" size="medium" action="Invite" :submit>
    <UiInput v-model="request.email" name="email" label="Email" type="email" autocomplete="off" autofocus />
    <UiRadioCards v-model="request.role" name="role" label="Role" :options="Object.values(ROLE_CHOICES)" />
    <UiCheckbox
      v-if="mail.data?.mailConfigured"
      v-model="request.sendMail"
      label="Send the link by email"
      hint="You get a link to copy either way."
    />
  </UiFormDialog>
</template>
