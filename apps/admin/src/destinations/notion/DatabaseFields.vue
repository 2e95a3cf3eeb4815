<script setup lang="ts">
import { RefreshCw } from '@lucide/vue';
import { ApiError } from '@waybill/api-client';
import {
  notionPropertySchema,
  suggestNotionMapping,
  type Connection,
  type NotionConfig,
} from '@waybill/contracts';
import { computed, watch } from 'vue';
import { useAction } from '../../composables/useAction';
import { useCurrentForm } from '../../pages/form/current-form';
import { choicesQuery } from '../../queries/choices';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiLoaded } from '../../ui';
import DatabasePicker from './DatabasePicker.vue';
import PropertyMapping from './PropertyMapping.vue';

const { connection, saved } = defineProps<{ connection: Connection; saved?: NotionConfig }>();
const config = defineModel<NotionConfig>({ required: true });
const { form } = useCurrentForm();

const properties = useApiQuery(() => {
  const parent = config.value.dataSourceId;
  return parent
    ? choicesQuery({ connectionId: connection.id, list: 'properties', parent, item: notionPropertySchema })
    : undefined;
});
const refusal = computed(() =>
  properties.error instanceof ApiError ? properties.error.fields[0]?.message : undefined,
);
const refresh = useAction(async () => {
  await properties.refetch();
  return properties.error ? undefined : 'Refreshed the properties';
});

// One database's property IDs mean nothing in another.
let suggestionWanted = false;
function choose(dataSourceId: string | null) {
  if (dataSourceId === config.value.dataSourceId) return;
  const back = saved?.dataSourceId === dataSourceId ? saved : undefined;
  suggestionWanted = !back;
  Object.assign(config.value, { dataSourceId, fields: { ...back?.fields }, details: { ...back?.details } });
  if (back) config.value.titleField = back.titleField;
}
watch(
  () => properties.data,
  (loaded) => {
    if (!loaded || !suggestionWanted) return;
    suggestionWanted = false;
    Object.assign(config.value, suggestNotionMapping(form.value.definition, loaded));
  },
);
</script>

<template>
  <DatabasePicker
    :model-value="config.dataSourceId"
    :connection
    :saved-label="saved?.databaseName ?? undefined"
    :refusal
    @update:model-value="choose"
    @refreshed="properties.refetch()"
  />
  <UiLoaded
    v-if="config.dataSourceId && !refusal"
    v-slot="{ data }"
    :query="properties"
    what="the database's properties"
  >
    <PropertyMapping :model-value="config" :properties="data">
      <div>
        <UiButton small variant="ghost" :icon="RefreshCw" :busy="refresh.busy" @click="refresh.run()">
          Refresh properties
        </UiButton>
      </div>
    </PropertyMapping>
  </UiLoaded>
</template>
