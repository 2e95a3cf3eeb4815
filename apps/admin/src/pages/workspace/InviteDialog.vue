<script setup lang="ts">
import type { CreatedInvitation, InviteRequest } from '@waybill/contracts';
import { computed, reactive, ref } from 'vue';
import { invite } from '../../queries/members';
import { passwordResetQuery } from '../../queries/public';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiCheckbox, UiFormDialog, UiInput, UiRadioCards } from '../../ui';
import { EXPORT_CHOICE, ROLE_CHOICES } from './choices';

const emit = defineEmits<{ invited: [invitation: CreatedInvitation] }>();
const mail = useApiQuery(passwordResetQuery);
const request = reactive<Omit<InviteRequest, 'canExport'>>({ email: '', role: 'viewer', sendMail: true });

// It follows the role until someone chooses.
const exportChoice = ref<boolean>();
const canExport = computed({
  get: () => request.role === 'owner' || (exportChoice.value ?? request.role !== 'viewer'),
  set: (chosen) => (exportChoice.value = chosen),
});

async function submit() {
  emit('invited', await invite({ ...request, canExport: canExport.value }));
}
</script>

<template>
  <UiFormDialog title="Invite someone" size="medium" action="Invite" :submit>
    <UiInput v-model="request.email" name="email" label="Email" type="email" autocomplete="off" autofocus />
    <UiRadioCards v-model="request.role" name="role" label="Role" :options="Object.values(ROLE_CHOICES)" />
    <UiCheckbox v-model="canExport" v-bind="EXPORT_CHOICE" :disabled="request.role === 'owner'" />
    <UiCheckbox
      v-if="mail.data?.mailConfigured"
      v-model="request.sendMail"
      label="Send the link by email"
      hint="You get a link to copy either way."
    />
  </UiFormDialog>
</template>
