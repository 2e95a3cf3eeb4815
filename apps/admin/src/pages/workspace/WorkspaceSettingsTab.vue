<script setup lang="ts">
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { RETRY_CHOICES } from '../../destinations/retry-schedules';
import { useEdits } from '../../edits/useEdits';
import { useSignIn } from '../../stores/sign-in';
import { confirm, UiButton, UiForm, UiInput, UiRadioCards, UiSection } from '../../ui';
import SecondFactorRuleSection from './SecondFactorRuleSection.vue';
import TimeZoneSelect from './TimeZoneSelect.vue';

const signIn = useSignIn();
const openedId = signIn.workspace?.id;

async function load() {
  await signIn.refresh();
  return signIn.workspace;
}

const { draft: details, save } = useEdits(signIn.workspace, {
  valuesOf: (workspace) => ({
    name: workspace?.name,
    timeZone: workspace?.timeZone ?? 'UTC',
    defaultRetry: workspace?.defaultRetry ?? 'standard',
  }),
  load,
  live: () => signIn.workspace,
});

async function submit() {
  await save(async (changes, current) => {
    // Reading the sign-in again moves someone who is no longer a member to another of their workspaces.
    if (current?.id !== openedId) throw new Error('You are no longer a member of that workspace.');
    await api.patch('/api/v1/workspace', { body: changes });
    return load();
  });
  return 'Saved';
}

async function moveOn(report: string) {
  await signIn.openWorkspace('');
  await signIn.refresh();
  return report;
}

const leave = useAction(async () => {
  const name = signIn.workspace?.name;
  const message = 'You lose access at once, and your API tokens stop working. An owner can invite you again.';
  if (!(await confirm({ title: `Leave ${name}?`, message, action: 'Leave', danger: true }))) return;
  await api.post('/api/v1/workspace/leave');
  return moveOn(`You left ${name}`);
});

const remove = useAction(async () => {
  const name = signIn.workspace?.name;
  const message = 'Its members lose access, and its connections and API tokens are erased.';
  if (!(await confirm({ title: `Delete ${name}?`, message, action: 'Delete', danger: true }))) return;
  await api.delete('/api/v1/workspace');
  return moveOn(`Deleted ${name}`);
});
</script>

<template>
  <div class="settings stack">
    <UiSection class="card padded" title="Details">
      <UiForm v-if="signIn.isOwner" :submit>
        <UiInput v-model="details.name" name="name" label="Name" autocomplete="off" />
        <TimeZoneSelect v-model="details.timeZone" />
        <UiRadioCards
          v-model="details.defaultRetry"
          name="defaultRetry"
          label="Default retry schedule"
          hint="For new destinations. Existing ones keep their own."
          :options="Object.values(RETRY_CHOICES)"
        />
        <div><UiButton type="submit" variant="primary">Save</UiButton></div>
      </UiForm>
      <dl v-else class="facts small">
        <dt class="muted">Time zone</dt>
        <dd>{{ signIn.timeZone }}</dd>
        <dt class="muted">Default retry schedule</dt>
        <dd>{{ RETRY_CHOICES[signIn.workspace?.defaultRetry ?? 'standard'].label }}</dd>
      </dl>
    </UiSection>
    <SecondFactorRuleSection v-if="signIn.isOwner" />
    <UiSection
      class="card padded"
      title="Leave this workspace"
      :description="signIn.isOwner ? 'It must keep at least one owner.' : 'Your account stays.'"
    >
      <template #actions
        ><UiButton :busy="leave.busy" @click="leave.run()">Leave workspace</UiButton></template
      >
    </UiSection>
    <UiSection
      v-if="signIn.isOwner && signIn.workspaces.length > 1"
      class="card padded"
      title="Delete this workspace"
      description="Possible once it has no forms."
    >
      <template #actions>
        <UiButton variant="danger" :busy="remove.busy" @click="remove.run()">Delete workspace</UiButton>
      </template>
    </UiSection>
  </div>
</template>

<style scoped>
.settings {
  max-width: 720px;
}

.facts {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: var(--space-2) var(--space-5);
}
</style>
