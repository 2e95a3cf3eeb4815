<script setup lang="ts">
import type { Connection } from '@waybill/contracts';
import { api } from '../../api/client';
import { useEdits } from '../../edits/useEdits';
import { renameConnection } from '../../queries/connections';
import { UiFormDialog, UiInput } from '../../ui';

const { connection } = defineProps<{ connection: Connection }>();
const emit = defineEmits<{ renamed: [] }>();
const { draft, save } = useEdits(connection, {
  valuesOf: ({ name }) => ({ name: name ?? '' }),
  load: () => api.get('/api/v1/connections/{id}', { path: { id: connection.id } }),
});

async function rename() {
  const saved = await save((changes) => renameConnection(connection.id, changes));
  emit('renamed');
  return `Renamed to ${saved.displayName}`;
}
</script>

<template>
  <UiFormDialog :title="`Rename ${connection.displayName}`" action="Save" :submit="rename">
    <UiInput
      v-model="draft.name"
      name="name"
      label="Name"
      hint="What lists and pickers call this connection."
      :placeholder="connection.label"
      autocomplete="off"
      optional
    />
  </UiFormDialog>
</template>
