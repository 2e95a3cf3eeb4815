<script setup lang="ts">
import { choiceSchema, notionIdSchema, type Choice, type Connection } from '@waybill/contracts';
import { computed, ref, watch } from 'vue';
import { choicesQuery } from '../../queries/choices';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiDisclosure, UiInput } from '../../ui';
import ChoicePicker from '../connections/ChoicePicker.vue';

const { connection } = defineProps<{
  connection: Connection;
  savedLabel?: string;
  /** Why the chosen database cannot be opened. Notion's list lags, both when one is shared and when one is deleted. */
  refusal?: string;
}>();
defineEmits<{ refreshed: [] }>();
const dataSourceId = defineModel<string | null>({ required: true });

const DATABASES = { list: 'databases', item: choiceSchema };
const databases = useApiQuery(() => choicesQuery({ ...DATABASES, connectionId: connection.id }));
const hint = computed(
  () =>
    `To list another, open it in Notion, then ••• > Connections, and add “${connection.facts.connectionName ?? 'Waybill'}”.`,
);

const link = ref('');
const parsed = computed(() => (link.value.trim() ? notionIdSchema.safeParse(link.value) : undefined));
const linked = useApiQuery(() =>
  parsed.value?.data
    ? choicesQuery({ ...DATABASES, connectionId: connection.id, parent: parsed.value.data })
    : undefined,
);
const linkError = computed(
  () => parsed.value?.error?.issues[0]?.message ?? linked.error?.message.replace(/^parent: /, ''),
);
const found = ref<Choice>();
/** A link that has not led to a database must not pass for the one that is saved. */
const checkLink = () =>
  linkError.value ?? (parsed.value && !linked.data ? 'Wait until this link has been looked up.' : undefined);
watch(
  () => linked.data?.[0],
  (database) => {
    if (!database) return;
    found.value = database;
    dataSourceId.value = database.id;
  },
);
</script>

<template>
  <ChoicePicker
    v-model="dataSourceId"
    name="config.dataSourceId"
    label="Database"
    what="databases"
    :choices="databases"
    :gone="refusal !== undefined"
    :why-gone="refusal ?? ''"
    :hint
    :saved-label="found?.id === dataSourceId ? found.label : savedLabel"
    @refreshed="$emit('refreshed')"
  />
  <UiDisclosure title="Not in the list? Paste its link">
    <UiInput
      v-model="link"
      name="databaseLink"
      label="Database link"
      hint="Notion can take some minutes to list a database that was just shared. Press Enter to look again."
      :error="linkError"
      :check="checkLink"
      autocomplete="off"
      optional
      @keydown.enter.prevent="linked.refetch()"
    />
  </UiDisclosure>
</template>
