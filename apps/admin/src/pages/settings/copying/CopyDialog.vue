<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import type { FormCopies, StoredDestination } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { count, plural } from '../../../format/numbers';
import { copyDestinations, copyPlanQuery } from '../../../queries/copies';
import { formsQuery } from '../../../queries/forms';
import { useApiQuery } from '../../../queries/useApiQuery';
import { UiButton, UiCheckbox, UiError, UiFormDialog, UiInput, UiLoaded } from '../../../ui';
import CopyLeftOut from './CopyLeftOut.vue';
import CopyTarget from './CopyTarget.vue';

const SEARCH_FROM = 8;
const MOST_SHOWN = 100;

const { formId, destinations, only } = defineProps<{
  formId: string;
  destinations: StoredDestination[];
  /** The one to start with, in place of all. */
  only?: string;
}>();
const emit = defineEmits<{ close: [] }>();

const tickedIds = ref(only ? [only] : destinations.map(({ id }) => id));
const destinationIds = computed(() =>
  destinations.map(({ id }) => id).filter((id) => tickedIds.value.includes(id)),
);

const forms = useApiQuery(formsQuery);
const others = computed(() =>
  (forms.data ?? [])
    .filter(({ id }) => id !== formId)
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true })),
);
const search = ref('');
const sought = refDebounced(search, 200);
const matching = computed(() =>
  others.value.filter(({ name }) => name.toLowerCase().includes(sought.value.trim().toLowerCase())),
);
const shown = computed(() => matching.value.slice(0, MOST_SHOWN));
const chosenIds = ref<string[]>([]);

// Every form in the list is checked, so that the choice is made knowing what fits.
const plan = useApiQuery(() => {
  const wanted = new Set([...shown.value.map(({ id }) => id), ...chosenIds.value]);
  const formIds = others.value.map(({ id }) => id).filter((id) => wanted.has(id));
  if (formIds.length === 0 || destinationIds.value.length === 0) return undefined;
  return copyPlanQuery({ destinationIds: destinationIds.value, formIds });
});
const copiesFor = computed(() => new Map(plan.data?.map(({ id, copies }) => [id, copies])));
const gets = (id: string) => copiesFor.value.get(id)?.some(({ status }) => status === 'ready');
const fitting = computed(() => shown.value.map(({ id }) => id).filter(gets));
const formIds = computed(() => chosenIds.value.filter(gets));
const areAllChosen = computed(() => fitting.value.every((id) => chosenIds.value.includes(id)));

function chooseAll() {
  chosenIds.value = areAllChosen.value
    ? chosenIds.value.filter((id) => !fitting.value.includes(id))
    : [...new Set([...chosenIds.value, ...fitting.value])];
}

/** Forms that did not get what the plan had promised them. */
const leftOut = ref<FormCopies[]>();

async function submit() {
  const promised = copiesFor.value;
  const results = await copyDestinations({ destinationIds: destinationIds.value, formIds: formIds.value });
  const surprises = results.flatMap((form) => {
    const ready = (promised.get(form.id) ?? []).filter(({ status }) => status === 'ready');
    const copies = form.copies.filter(
      ({ sourceId, status }) => status === 'blocked' && ready.some((each) => each.sourceId === sourceId),
    );
    return copies.length > 0 ? { ...form, copies } : [];
  });
  if (surprises.length > 0) leftOut.value = surprises;
  else emit('close');
  const served = results.filter(({ copies }) => copies.some(({ status }) => status === 'copied')).length;
  if (served > 0) return `Copied to ${plural(served, 'form')}`;
  return surprises.length > 0 ? undefined : 'Those forms have them already';
}
</script>

<template>
  <CopyLeftOut v-if="leftOut" :forms="leftOut" @close="emit('close')" />
  <UiFormDialog
    v-else
    size="medium"
    title="Copy to other forms"
    description="A copy has the same settings and secrets, and gets new responses only."
    :action="formIds.length > 0 ? `Copy to ${plural(formIds.length, 'form')}` : 'Copy'"
    :not-ready="formIds.length === 0"
    :submit
    @close="emit('close')"
  >
    <fieldset class="group stack tight">
      <legend>Destinations</legend>
      <UiCheckbox
        v-for="{ id, label, detail, enabled, paused } in destinations"
        :key="id"
        v-model="tickedIds"
        :value="id"
        :label
        :hint="
          [detail, !enabled ? 'Off, as its copies will be' : paused && 'Paused, as its copies will be']
            .filter(Boolean)
            .join(' · ') || undefined
        "
      />
    </fieldset>
    <UiLoaded :query="forms" what="the forms">
      <p v-if="others.length === 0" class="muted">This workspace has no other form yet.</p>
      <fieldset v-else class="group stack tight">
        <legend>Forms</legend>
        <div class="row">
          <div v-if="others.length >= SEARCH_FROM" class="grow">
            <UiInput
              v-model="search"
              type="search"
              label="Search forms"
              placeholder="Search forms"
              hide-label
              @keydown.enter.prevent
            />
          </div>
          <UiButton v-if="others.length > 1" :disabled="fitting.length === 0" @click="chooseAll">
            {{
              fitting.length === 0
                ? 'Select all'
                : areAllChosen
                  ? 'Select none'
                  : `Select all ${count(fitting.length)}`
            }}
          </UiButton>
        </div>
        <UiError
          v-if="plan.error"
          what="what fits"
          :error="plan.error"
          @retry="forms.refetch().then(plan.refetch)"
        />
        <p v-if="destinationIds.length === 0" class="muted small">Tick a destination to copy.</p>
        <p v-else-if="shown.length === 0" class="muted small">No form has that name.</p>
        <ul class="targets" :aria-busy="!plan.data && !plan.error">
          <CopyTarget
            v-for="form in shown"
            :key="form.id"
            v-model="chosenIds"
            :form
            :copies="copiesFor.get(form.id)"
          />
        </ul>
        <p v-if="matching.length > shown.length" class="muted small">
          Search to find the other {{ count(matching.length - shown.length) }}.
        </p>
      </fieldset>
    </UiLoaded>
  </UiFormDialog>
</template>

<style scoped>
.group {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
  overflow-wrap: anywhere;
}

legend {
  margin-bottom: var(--space-2);
  padding: 0;
  font-weight: 600;
}

.targets {
  margin: var(--space-1) 0 0;
  padding: 0;
  list-style: none;
}
</style>
