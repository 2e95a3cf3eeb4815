<script setup lang="ts">
import {
  NOTION_KEY_PROPERTY,
  NOTION_VISIT_DETAILS,
  notionDetails,
  notionQuestions,
  notionRespondentDetails,
  respondentPathIn,
  type NotionConfig,
  type NotionProperty,
} from '@waybill/contracts';
import { computed, ref } from 'vue';
import { useCurrentForm } from '../../pages/form/current-form';
import { UiCheckbox, UiDisclosure, UiSelect } from '../../ui';
import MappingRows from '../MappingRows.vue';
import { useRespondentPaths } from '../useRespondentPaths';
import { mappingRows } from './rows';

const { properties } = defineProps<{ properties: NotionProperty[] }>();
const config = defineModel<NotionConfig>({ required: true });
const { form } = useCurrentForm();

const keyProperty = computed(
  () =>
    properties.find(({ id }) => id === config.value.keyPropertyId) ??
    properties.find(({ label }) => label === NOTION_KEY_PROPERTY),
);
const open = computed(() => properties.filter((property) => property !== keyProperty.value));
const questions = computed(() => notionQuestions(form.value.definition));
const questionRows = computed(() =>
  mappingRows(questions.value, config.value.fields, config.value, open.value),
);
const respondentPaths = useRespondentPaths();
const respondentRows = computed(() => {
  const { details } = config.value;
  const keys = [...respondentPaths.value.map((path) => `respondent.${path}`), ...Object.keys(details)];
  const mapped = Object.fromEntries(Object.entries(details).filter(([key]) => respondentPathIn(key)));
  return mappingRows(notionRespondentDetails(keys), mapped, config.value, open.value);
});
const detailRows = computed(() => {
  const mapped = Object.fromEntries(
    Object.entries(config.value.details).filter(([key]) => !respondentPathIn(key)),
  );
  return mappingRows(notionDetails(form.value.definition), mapped, config.value, open.value);
});
const isOfVisit = ({ id }: { id: string }) => NOTION_VISIT_DETAILS.some(({ key }) => key === id);
const unmapped = computed(() => (config.value.pageContent ? 'In the page’s body' : 'Not sent'));
const detailsShown = ref([...respondentRows.value, ...detailRows.value].some(({ error }) => error));
const detailsTitle = computed(() => {
  const mapped = Object.keys(config.value.details).length;
  return `${respondentRows.value.length > 0 ? 'Respondent, time' : 'Time'}, score, outcome and campaign${mapped ? ` (${mapped} mapped)` : ''}`;
});

const titles = computed(() => {
  const { titleField } = config.value;
  const lost = titleField !== null && !questions.value.some(({ key }) => key === titleField);
  return [
    { value: null, label: `Response to ${form.value.name}` },
    ...(lost ? [{ value: titleField, label: `${titleField} (no longer in the form)` }] : []),
    ...questions.value.map(({ key, label }) => ({ value: key, label: `The answer to “${label}”` })),
  ];
});
</script>

<template>
  <UiSelect v-model="config.titleField" name="config.titleField" label="Page title" :options="titles" />
  <MappingRows
    v-model="config.fields"
    name="config.fields"
    label="Answers"
    hint="Each lists the free properties whose type fits. Add more in Notion."
    :rows="questionRows"
    :none="unmapped"
  />
  <slot />
  <UiDisclosure v-model:open="detailsShown" :title="detailsTitle">
    <MappingRows
      v-if="respondentRows.length > 0"
      v-model="config.details"
      name="config.details"
      label="From a signed identity"
      hint="A trait is listed once a response has had it."
      :rows="respondentRows"
      :none="unmapped"
    />
    <MappingRows
      v-model="config.details"
      name="config.details"
      label="Details"
      :rows="detailRows.filter((row) => !isOfVisit(row))"
    />
    <MappingRows
      v-model="config.details"
      name="config.details"
      label="Language, page and ad clicks"
      hint="Only a form with translations records its language."
      :rows="detailRows.filter(isOfVisit)"
    />
  </UiDisclosure>
  <UiCheckbox
    v-model="config.pageContent"
    label="Write the other answers in the page’s body"
    hint="Questions that you add later arrive there too, with a link to the response."
  />
  <p v-if="!keyProperty" class="small muted">
    Saving adds the property “{{ NOTION_KEY_PROPERTY }}” to the database, so that no page is made twice. You
    can hide it.
  </p>
</template>
