<script setup lang="ts">
import { Check, ChevronDown, Download } from '@lucide/vue';
import { useLocalStorage } from '@vueuse/core';
import type { CsvExportQuery, ExportQuery, Submission } from '@waybill/contracts';
import { answerFields, filesIn, takesFiles } from '@waybill/domain';
import { DropdownMenuRadioGroup, DropdownMenuRadioItem } from 'reka-ui';
import { computed } from 'vue';
import { api } from '../../api/client';
import { downloadAddress } from '../../api/download';
import { useDownload } from '../../composables/useDownload';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiMenu, UiMenuItem } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { useFilters } from './useFilters';
import type { TypedFilters } from './useTypedFilters';

const TIMES = [
  { value: 'local', label: 'Local times' },
  { value: 'iso', label: 'ISO times with offsets' },
] as const;

const { typed, shown = [] } = defineProps<{ typed: TypedFilters; shown?: Submission[] }>();
const signIn = useSignIn();
const { form } = useCurrentForm();
const { filter, narrowed } = useFilters();
const download = useDownload();
const times = useLocalStorage<ExportQuery['times']>('waybill-export-times', 'local');
const isPart = computed(() => narrowed.value || Object.values(typed).some(Boolean));

const path = computed(() => ({ id: form.value.id }));
const query = computed(() => ({
  ...filter.value,
  ...typed,
  times: times.value === 'iso' ? times.value : undefined,
}));
const workbook = () =>
  api.file('/api/v1/forms/{id}/submissions.xlsx', { path: path.value, query: query.value });
const csv = (separator?: CsvExportQuery['separator']) =>
  api.file('/api/v1/forms/{id}/submissions.csv', { path: path.value, query: { ...query.value, separator } });
const archive = () =>
  api.file('/api/v1/forms/{id}/submissions.zip', { path: path.value, query: query.value });
/** Responses keep their files after the question has left the form. */
const hasFiles = computed(
  () =>
    answerFields(form.value.definition).some(takesFiles) ||
    shown.some(({ answers }) => Object.values(answers).flatMap(filesIn).length > 0),
);
</script>

<template>
  <div v-if="signIn.workspace?.canExport" class="export row">
    <UiButton
      small
      :icon="Download"
      :href="downloadAddress(csv())"
      :busy="download.busy"
      download
      @click.prevent="download.run(csv())"
    >
      {{ isPart ? 'Export matches' : 'Export CSV' }}
    </UiButton>
    <UiMenu>
      <template #trigger><UiButton small :icon="ChevronDown" label="Export formats" /></template>
      <UiMenuItem @select="download.run(workbook())">Excel workbook (XLSX)</UiMenuItem>
      <UiMenuItem @select="download.run(csv('comma'))">CSV: Commas, numbers as 1.5</UiMenuItem>
      <UiMenuItem @select="download.run(csv('semicolon'))">CSV: Semicolons, numbers as 1,5</UiMenuItem>
      <UiMenuItem v-if="hasFiles" @select="download.run(archive())">CSV with files (ZIP)</UiMenuItem>
      <hr />
      <!-- A choice here leaves the menu open, for the format that follows it. -->
      <DropdownMenuRadioGroup v-model="times" aria-label="Times">
        <DropdownMenuRadioItem
          v-for="{ value, label } in TIMES"
          :key="value"
          class="menu-item row small"
          :value
          @select.prevent
        >
          <span class="grow truncate">{{ label }}</span>
          <Check v-if="times === value" />
        </DropdownMenuRadioItem>
      </DropdownMenuRadioGroup>
    </UiMenu>
  </div>
</template>

<style scoped>
.export {
  gap: var(--space-1);
}
</style>
