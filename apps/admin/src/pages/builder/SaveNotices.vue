<script setup lang="ts">
import type { Draft } from '@waybill/contracts';
import { computed, nextTick } from 'vue';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { UiButton, UiNotice, UiTime } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { useEditor } from './editor';
import { brokenDestinations, inWords } from './edits/breakage';
import { differences } from './edits/differences';

const editor = useEditor();
const { form } = useCurrentForm();

const theirs = computed(() => editor.saving.conflict);
const theirChanges = computed(() =>
  theirs.value ? differences(editor.saving.base.definition, theirs.value.definition) : [],
);
const broken = computed(() => brokenDestinations(editor.definition, editor.dependents));

const keepMine = useAction(async (draft: Draft) => {
  // Passing through their version puts it one undo away.
  const mine = editor.snapshot;
  editor.show(draft);
  await nextTick();
  editor.snapshot = mine;
  await editor.saving.flush();
  return editor.saving.unsaved ? undefined : 'Saved your version. Undo brings theirs back.';
});

const takeTheirs = useAction(async (draft: Draft) => {
  editor.show(draft);
  return 'Showing their version. Undo brings yours back.';
});

const keepBoth = useAction(async (draft: Draft) => {
  const copy = await api.post('/api/v1/forms/{id}/duplicate', { path: { id: form.value.id } });
  await api.put('/api/v1/forms/{id}/draft', {
    path: { id: copy.id },
    body: { definition: JSON.parse(editor.readable), editCount: 0 },
  });
  editor.show(draft);
  return `Your version is now the form “${copy.name}”`;
});
</script>

<template>
  <UiNotice
    v-if="theirs"
    tone="warning"
    role="alert"
    :title="`${theirs.editedBy ?? 'Somebody'} edited this form too, so your edits are not saved yet`"
  >
    They changed {{ inWords(theirChanges) || 'it' }}, <UiTime :at="theirs.editedAt" />.
    <template #actions>
      <UiButton small :busy="takeTheirs.busy" @click="takeTheirs.run(theirs)">Use theirs</UiButton>
      <UiButton small :busy="keepMine.busy" @click="keepMine.run(theirs)">Replace with mine</UiButton>
      <UiButton small :busy="keepBoth.busy" @click="keepBoth.run(theirs)">Save mine as a copy</UiButton>
    </template>
  </UiNotice>
  <UiNotice
    v-else-if="editor.saving.failure"
    tone="danger"
    role="alert"
    title="Your latest edits are not saved"
  >
    <template v-if="editor.saving.mayRecover"
      >Waybill is not answering. They are kept in this browser, and saved once it does.</template
    >
    <template v-else>{{ editor.refusals[0]?.message ?? editor.saving.failure.message }}</template>
  </UiNotice>
  <UiNotice
    v-if="editor.destinations.error"
    tone="warning"
    title="This form’s destinations could not be loaded"
  >
    Until they are, nothing warns you of a change that would break one.
    <template #actions><UiButton small @click="editor.destinations.refetch()">Try again</UiButton></template>
  </UiNotice>
  <UiNotice v-else-if="broken.length > 0" tone="warning">
    This draft does not fit {{ inWords(broken) }}.
    <template #actions
      ><UiButton small :to="`/forms/${form.id}/settings`">Manage destinations</UiButton></template
    >
  </UiNotice>
</template>
