<script setup lang="ts">
import { Upload } from '@lucide/vue';
import { MOST_COUNTED } from '@waybill/contracts';
import { computed, defineAsyncComponent, ref, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { count } from '../../format/numbers';
import { calendarDate } from '../../format/time';
import { overviewQuery } from '../../queries/submissions';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiLoaded, UiNotice, UiTabs } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import ExportButton from './ExportButton.vue';
import GridEmpty from './GridEmpty.vue';
import GridFilters from './GridFilters.vue';
import GridPager from './GridPager.vue';
import GridTable from './GridTable.vue';
import ResponseDrawer from './ResponseDrawer.vue';
import SelectionBar from './SelectionBar.vue';
import { useFilters } from './useFilters';
import { useRows } from './useRows';
import { useTypedFilters } from './useTypedFilters';

const ImportDialog = defineAsyncComponent(() => import('./import/ImportDialog.vue'));

const route = useRoute();
const router = useRouter();
const signIn = useSignIn();
const { form } = useCurrentForm();
const { spam, narrowed, drawerLink, wrongDays } = useFilters();
const typed = useTypedFilters();
const openId = computed(() => String(route.params.submissionId ?? ''));

const importing = ref(false);

// Rows stay where they are while someone is choosing among them.
const ticked = ref<string[]>([]);
const { rows, pageKey, size } = useRows(() => selected.value.length > 0);
const selected = computed(() => rows.value.data?.items.filter(({ id }) => ticked.value.includes(id)) ?? []);
watch([pageKey, () => signIn.canManage], () => (ticked.value = []));

const overview = useApiQuery(() => overviewQuery({ formId: form.value.id, spam: spam.value }), {
  every: 15_000,
});
watch(
  () => rows.value.data?.items[0]?.id,
  (_, before) => (before ?? overview.data?.count === 0) && overview.refetch(),
);

function counted(name: string, total?: number): string {
  if (!total) return name;
  return `${name} (${count(Math.min(total, MOST_COUNTED))}${total > MOST_COUNTED ? '+' : ''})`;
}
const tabs = computed(() => [
  { label: counted('Responses', overview.data?.count), to: { query: {} }, current: !spam.value },
  { label: counted('Spam', overview.data?.spamCount), to: { query: { spam: 'true' } }, current: spam.value },
]);
const isEmpty = computed(() => !narrowed.value && overview.data?.[spam.value ? 'spamCount' : 'count'] === 0);
</script>

<template>
  <div class="stack">
    <div class="views row wrap">
      <UiTabs label="Responses or spam" :tabs pills />
      <div v-if="!isEmpty" class="row">
        <UiButton v-if="signIn.canManage && !spam" small :icon="Upload" @click="importing = true"
          >Import</UiButton
        >
        <ExportButton :typed :shown="rows.data?.items" />
      </div>
    </div>
    <UiNotice v-if="spam && !isEmpty">
      These looked automated, so they are kept here and not delivered. “Not spam” delivers one.
    </UiNotice>
    <GridFilters
      v-if="!isEmpty"
      v-model:search="typed.search"
      v-model:from="typed.from"
      v-model:to="typed.to"
    />
    <GridEmpty v-if="wrongDays" />
    <UiLoaded v-else v-slot="{ data: layout }" :query="overview" what="the responses">
      <UiLoaded v-slot="{ data: page }" :query="rows" what="the responses">
        <UiNotice v-if="page.searchedTo" busy role="status">
          Searching older responses: back to {{ calendarDate(page.searchedTo, signIn.timeZone) }} so far.
        </UiNotice>
        <GridTable v-if="page.items.length > 0" v-model="ticked" :submissions="page.items" :layout>
          <GridPager v-if="!page.searchedTo" :page :size />
        </GridTable>
        <GridEmpty v-else-if="!page.searchedTo" @import="importing = true" />
      </UiLoaded>
    </UiLoaded>
    <SelectionBar v-if="selected.length > 0" :selected @clear="ticked = []" />
    <ImportDialog v-if="importing" @close="importing = false" />
    <ResponseDrawer
      v-if="openId"
      :submission-id="openId"
      :destinations="overview.data?.destinations ?? []"
      :scored="overview.data?.scored"
      :neighbours="rows.data?.items ?? []"
      @close="router.push(drawerLink())"
    />
  </div>
</template>

<style scoped>
.views {
  justify-content: space-between;
}
</style>
