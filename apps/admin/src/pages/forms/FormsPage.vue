<script setup lang="ts">
import { FileText, Plus, Search, SearchX, Upload } from '@lucide/vue';
import type { FormSummary } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { formsQuery } from '../../queries/forms';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty, UiInput, UiLoaded, UiPage, UiTable } from '../../ui';
import SchedulerNotice from '../connections/SchedulerNotice.vue';
import DuplicateFormDialog from './DuplicateFormDialog.vue';
import FormRow from './FormRow.vue';
import ImportFormDialog from './ImportFormDialog.vue';
import NewFormDialog from './NewFormDialog.vue';

const SEARCH_FROM = 8;

const signIn = useSignIn();
const forms = useApiQuery(formsQuery, { every: 15_000 });
const creating = ref(false);
const importing = ref(false);
const duplicating = ref<FormSummary>();
const search = ref('');

const hasResponses = computed(() => forms.data?.some((form) => form.lastSubmissionAt));
const urgency = (form: FormSummary) => Number(form.health === 'needs_attention' || form.mailNotSent);
const shown = computed(() =>
  (forms.data ?? [])
    .filter(({ name }) => name.toLowerCase().includes(search.value.trim().toLowerCase()))
    .sort((a, b) => urgency(b) - urgency(a)),
);
</script>

<template>
  <UiPage title="Forms" description="Every form that you can open, and whether its answers are arriving.">
    <template #actions>
      <UiButton v-if="hasResponses" :icon="Search" to="/forms/search" label="Search responses">
        <span>Search<span class="longer"> responses</span></span>
      </UiButton>
      <UiButton v-if="signIn.canManage" :icon="Upload" @click="importing = true">Import</UiButton>
      <UiButton v-if="signIn.canManage" variant="primary" :icon="Plus" @click="creating = true"
        >New form</UiButton
      >
    </template>
    <SchedulerNotice />
    <UiLoaded v-slot="{ data }" :query="forms" what="the forms">
      <UiInput
        v-if="data.length >= SEARCH_FROM || search"
        v-model="search"
        type="search"
        label="Search forms"
        placeholder="Search forms"
        hide-label
      />
      <UiEmpty v-if="data.length === 0" :icon="FileText" title="No forms yet">
        {{
          signIn.canManage
            ? 'Press “New form” to start from a template, or from your own HTML.'
            : 'Forms appear here once a manager creates them.'
        }}
      </UiEmpty>
      <UiEmpty v-else-if="shown.length === 0" :icon="SearchX" title="No form has that name">
        Try fewer letters.
      </UiEmpty>
      <UiTable
        v-else
        label="Forms"
        :columns="['Form', 'Delivery', 'Last 7 days', 'Last response', 'Actions']"
      >
        <FormRow v-for="form in shown" :key="form.id" :form @offer-destinations="duplicating = form" />
      </UiTable>
    </UiLoaded>
    <NewFormDialog v-if="creating" @close="creating = false" />
    <DuplicateFormDialog v-if="duplicating" :form="duplicating" @close="duplicating = undefined" />
    <ImportFormDialog v-if="importing" @close="importing = false" />
  </UiPage>
</template>

<style scoped>
/* So that the three buttons stay on one line. */
@media (width < 480px) {
  .longer {
    display: none;
  }
}
</style>
