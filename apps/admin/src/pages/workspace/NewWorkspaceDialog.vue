<script setup lang="ts">
import type { RetrySchedule } from '@waybill/domain';
import { reactive } from 'vue';
import { api } from '../../api/client';
import FirstRetryChoice from '../../destinations/FirstRetryChoice.vue';
import { useSignIn } from '../../stores/sign-in';
import { UiFormDialog, UiInput } from '../../ui';
import TimeZoneSelect from './TimeZoneSelect.vue';

const signIn = useSignIn();
const workspace = reactive({
  name: '',
  timeZone: signIn.timeZone,
  defaultRetry: 'standard' as RetrySchedule,
});

async function create() {
  const { id, name } = await api.post('/api/v1/workspaces', { body: workspace });
  await signIn.refresh();
  await signIn.openWorkspace(id);
  return `Created ${name}`;
}
</script>

<template>
  <UiFormDialog
    title="New workspace"
    description="It has its own forms, connections and members. You will be its owner."
    action="Create workspace"
    :submit="create"
  >
    <UiInput v-model="workspace.name" name="name" label="Name" autocomplete="off" autofocus />
    <TimeZoneSelect v-model="workspace.timeZone" />
    <FirstRetryChoice v-model="workspace.defaultRetry" />
  </UiFormDialog>
</template>
