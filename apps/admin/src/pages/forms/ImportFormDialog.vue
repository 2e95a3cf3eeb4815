<script setup lang="ts">
import { ApiError, hasStatus } from '@waybill/api-client';
import { useTemplateRef } from 'vue';
import { useRouter } from 'vue-router';
import { asError } from '../../api/as-error';
import { api } from '../../api/client';
import { UiField, UiFormDialog } from '../../ui';

const router = useRouter();
const input = useTemplateRef('input');

async function importFile() {
  const file = input.value?.files?.[0];
  if (!file) throw ApiError.invalidField('file', 'Choose a file.');
  // A browser will not read a file that was edited after it was chosen.
  const bytes = await file.arrayBuffer().catch(() => {
    throw ApiError.invalidField('file', 'The file has changed or moved. Choose it again.');
  });
  const { id } = await api.post('/api/v1/forms/import', { body: bytes }).catch((error: unknown) => {
    throw hasStatus(error, 400, 413) ? ApiError.invalidField('file', asError(error).message) : error;
  });
  await router.push(`/forms/${id}/build`);
  return 'Form imported';
}
</script>

<template>
  <UiFormDialog
    title="Import a form"
    description="It becomes a new, unpublished form without destinations."
    action="Import form"
    :submit="importFile"
  >
    <UiField
      v-slot="{ control }"
      name="file"
      label="File"
      hint="A .json file from “Export” in a form’s menu."
    >
      <input ref="input" type="file" accept=".json,.txt,application/json" v-bind="control" />
    </UiField>
  </UiFormDialog>
</template>

<style scoped>
input {
  max-width: 100%;
}

input::file-selector-button {
  margin-inline-end: var(--space-3);
  padding: 6px var(--space-3);
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  background: var(--surface);
  color: inherit;
  font: inherit;
  cursor: pointer;
}
</style>
