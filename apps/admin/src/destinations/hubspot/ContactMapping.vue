<script setup lang="ts">
import { RefreshCw } from '@lucide/vue';
import {
  hubSpotPropertySchema,
  mayHoldAddress,
  suggestClickIdMapping,
  suggestHubSpotMapping,
  VERIFIED_EMAIL,
  type Connection,
  type HubSpotConfig,
} from '@waybill/contracts';
import { answerFields } from '@waybill/domain';
import { computed, reactive, watch, watchEffect } from 'vue';
import { useAction } from '../../composables/useAction';
import { fieldName } from '../../conditions/words';
import { useCurrentForm } from '../../pages/form/current-form';
import { choicesQuery } from '../../queries/choices';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiCheckbox, UiDisclosure, UiField, UiLoaded, UiSelect } from '../../ui';
import MappingRows from '../MappingRows.vue';
import { useRespondentPaths } from '../useRespondentPaths';
import FixedValues from './FixedValues.vue';
import { fixedValueRows, mappingRows } from './rows';

const { connection } = defineProps<{ connection: Connection }>();
const config = defineModel<HubSpotConfig>({ required: true });
const { form } = useCurrentForm();

const properties = useApiQuery(() =>
  choicesQuery({ connectionId: connection.id, list: 'properties', item: hubSpotPropertySchema }),
);
watch(
  () => properties.data,
  (loaded) => {
    if (!loaded || config.value.emailField) return;
    const unasked = form.value.requireIdentity ? VERIFIED_EMAIL : '';
    const { emailField = unasked, ...mapping } = suggestHubSpotMapping(form.value.definition, loaded);
    const attribution = suggestClickIdMapping(loaded, Object.values(mapping.fields));
    Object.assign(config.value, { emailField, ...mapping, attribution });
  },
  { immediate: true },
);
const refresh = useAction(async () => {
  await properties.refetch();
  return properties.error ? undefined : 'Refreshed the properties';
});

const respondentPaths = useRespondentPaths();
const rows = computed(() =>
  mappingRows(config.value, form.value.definition, properties.data ?? [], respondentPaths.value),
);
const fixedRows = computed(() => fixedValueRows(config.value, properties.data ?? []));

// A section opens when something in it is wrong, and stays open while that is mended.
const shown = reactive({ respondent: false, utm: false, attribution: false, result: false, booking: false });
watchEffect(() => {
  if (!properties.data) return;
  const { respondent, utm, attribution, result, booking } = rows.value;
  const fixed = fixedRows.value.map(({ field }) => field);
  if (respondent.some(({ error }) => error)) shown.respondent = true;
  if (utm.some(({ error }) => error)) shown.utm = true;
  if (attribution.some(({ error }) => error)) shown.attribution = true;
  if ([...result, ...fixed].some(({ error }) => error)) shown.result = true;
  if (booking.some(({ error }) => error)) shown.booking = true;
});

const emailOptions = computed(() => {
  const { emailField } = config.value;
  const options = answerFields(form.value.definition)
    .filter(mayHoldAddress)
    .map((field) => ({ value: field.key, label: fieldName(field) }));
  if (emailField === VERIFIED_EMAIL || respondentPaths.value.length > 0)
    options.unshift({ value: VERIFIED_EMAIL, label: 'The verified respondent’s email' });
  const listed = options.some(({ value }) => value === emailField);
  const prompt = options.length > 0 ? 'Choose…' : 'First add an email question to the form';
  return listed ? options : [{ value: emailField, label: prompt, disabled: true }, ...options];
});
const fieldsHint = computed(() => {
  const behind = form.value.published && form.value.unpublishedChanges;
  return `An unanswered question leaves its property as it is.${behind ? ' Publish the form to map its newest questions.' : ''}`;
});

/** Lets a table edit settings that are null when they are not set. */
function mappingOf<Key extends string>(settings: () => Record<Key, string | null>, keys: Key[]) {
  return computed<Record<string, string>>({
    get: () =>
      Object.fromEntries(
        keys.map((key): [string, string] => [key, settings()[key] ?? '']).filter(([, name]) => name),
      ),
    set: (mapping) => keys.forEach((key) => (settings()[key] = mapping[key] ?? null)),
  });
}
const result = mappingOf(() => config.value, ['scoreProperty', 'outcomeProperty']);
const booking = mappingOf(() => config.value.booking, ['startsAt', 'bookedAt', 'status']);

function titled(title: string, ...mappings: object[]): string {
  const count = mappings.flatMap((mapping) => Object.keys(mapping)).length;
  return count > 0 ? `${title} (${count})` : title;
}
</script>

<template>
  <UiLoaded :query="properties" what="the contact properties">
    <UiSelect
      v-model="config.emailField"
      name="config.emailField"
      label="Find the contact by"
      hint="A partial response updates the contact too. One without an email address is skipped."
      :options="emailOptions"
    />
    <div class="stack tight">
      <MappingRows
        v-if="rows.fields.length > 0"
        v-model="config.fields"
        name="config.fields"
        label="Contact properties"
        :hint="fieldsHint"
        :rows="rows.fields"
      />
      <div>
        <UiButton small variant="ghost" :icon="RefreshCw" :busy="refresh.busy" @click="refresh.run()">
          Refresh properties
        </UiButton>
      </div>
    </div>
    <UiField name="config.formActivity" label="On the contact's timeline" group>
      <UiCheckbox
        v-model="config.note"
        label="Add a note"
        hint="Every answer of a complete response, with a link."
      />
      <UiCheckbox
        v-model="config.formActivity"
        label="Add a form-submission activity"
        hint="Saving creates a form in HubSpot, by which lists and workflows can filter. Only this passes on HubSpot’s cookie, so that a contact keeps its original source."
      />
    </UiField>
    <div class="stack tight">
      <UiDisclosure
        v-if="rows.respondent.length > 0"
        v-model:open="shown.respondent"
        :title="titled('Verified respondent', config.respondent ?? {})"
      >
        <MappingRows
          :model-value="config.respondent ?? {}"
          name="config.respondent"
          label="From a signed identity"
          hint="A trait is listed once a response has had it."
          :rows="rows.respondent"
          @update:model-value="config.respondent = $event"
        />
      </UiDisclosure>
      <UiDisclosure v-model:open="shown.utm" :title="titled('Campaign tags', config.utm)">
        <MappingRows
          v-model="config.utm"
          name="config.utm"
          label="From the page's address"
          :rows="rows.utm"
        />
      </UiDisclosure>
      <UiDisclosure
        v-model:open="shown.attribution"
        :title="titled('Language, page and ad clicks', config.attribution ?? {})"
      >
        <MappingRows
          :model-value="config.attribution ?? {}"
          name="config.attribution"
          label="From the respondent's visit"
          hint="Only a form with translations records its language."
          :rows="rows.attribution"
          @update:model-value="config.attribution = $event"
        />
      </UiDisclosure>
      <UiDisclosure
        v-model:open="shown.result"
        :title="titled('Score, outcome and fixed values', result, config.staticProperties)"
      >
        <MappingRows
          v-model="result"
          name="config"
          label="Set when a response is complete"
          :rows="rows.result"
        />
        <FixedValues
          v-model="config.staticProperties"
          :rows="fixedRows"
          :properties="properties.data ?? []"
        />
      </UiDisclosure>
      <UiDisclosure v-model:open="shown.booking" :title="titled('Booking sync', booking)">
        <MappingRows
          v-model="booking"
          name="config.booking"
          label="Set when a meeting is booked"
          :hint="`For a form with a scheduler. A date property gets the day in ${connection.facts.timeZone}, the account's time zone.`"
          :rows="rows.booking"
        />
      </UiDisclosure>
    </div>
  </UiLoaded>
</template>
