<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import {
  sheetsTabSchema,
  spreadsheetLinkSchema,
  type Connection,
  type SheetsConfig,
} from '@waybill/contracts';
import { computed, ref, watch } from 'vue';
import { choicesQuery } from '../../queries/choices';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiInput } from '../../ui';
import ChoicePicker from '../connections/ChoicePicker.vue';
import type { SheetsDraft } from './draft';

const { connection, saved } = defineProps<{ connection: Connection; saved?: SheetsConfig }>();
const config = defineModel<SheetsDraft>({ required: true });

const linkTo = (id: string) => `https://docs.google.com/spreadsheets/d/${id}/edit`;
const { spreadsheetId } = config.value;
const typed = ref(spreadsheetId === saved?.spreadsheetId ? linkTo(spreadsheetId) : spreadsheetId);
const link = computed(() => spreadsheetLinkSchema.safeParse(typed.value).data);
watch(typed, () =>
  Object.assign(config.value, { spreadsheetId: typed.value, tabId: link.value?.tabId ?? null }),
);

// Each look-up uses some of the quota that deliveries need.
const parent = refDebounced(
  computed(() => link.value?.id),
  300,
);
const tabs = useApiQuery(() =>
  parent.value
    ? choicesQuery({ connectionId: connection.id, list: 'tabs', parent: parent.value, item: sheetsTabSchema })
    : undefined,
);
const tabId = computed({
  get: () => config.value.tabId?.toString() ?? null,
  set: (id) => (config.value.tabId = id === null ? null : Number(id)),
});
watch([() => tabs.data, tabId], ([listed, chosen]) => {
  if (chosen !== null || !listed || parent.value !== link.value?.id) return;
  const kept = parent.value === saved?.spreadsheetId ? String(saved?.tabId) : undefined;
  tabId.value = kept ?? listed[0]?.id ?? null;
});
const title = computed(() => tabs.data?.[0]?.spreadsheetTitle);
</script>

<template>
  <div class="stack tight">
    <UiInput
      v-model="typed"
      name="config.spreadsheetId"
      label="Spreadsheet link"
      placeholder="https://docs.google.com/spreadsheets/d/…"
      inputmode="url"
      autocomplete="off"
      spellcheck="false"
    />
    <p v-if="link && title" class="small">
      <a :href="linkTo(link.id)" target="_blank" rel="noreferrer">Open “{{ title }}” in Google Sheets</a>
    </p>
  </div>
  <ChoicePicker
    v-if="link"
    v-model="tabId"
    name="config.tabId"
    label="Tab"
    what="tabs"
    hint="Headings that match a question are reused. Other questions get new columns on the right."
    why-gone="The spreadsheet no longer has this tab. Choose another, or restore it in Google Sheets."
    :choices="tabs"
    :gone="parent === link.id ? undefined : false"
    :saved-label="link.id === saved?.spreadsheetId ? saved.tabTitle : 'The tab in the link'"
  />
</template>
