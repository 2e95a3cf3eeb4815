<script setup lang="ts">
import { Download, ScrollText, SearchX } from '@lucide/vue';
import { computed } from 'vue';
import { api } from '../../../api/client';
import { downloadAddress } from '../../../api/download';
import { useDownload } from '../../../composables/useDownload';
import { useUrlQuery } from '../../../composables/useUrlQuery';
import { auditQuery, auditSubjectsQuery } from '../../../queries/audit';
import { useApiQuery } from '../../../queries/useApiQuery';
import { useSignIn } from '../../../stores/sign-in';
import { UiButton, UiEmpty, UiLoaded, UiSection } from '../../../ui';
import { dayProblems } from '../../submissions/day-problems';
import { useTypedFilters } from '../../submissions/useTypedFilters';
import AuditEntries from './AuditEntries.vue';
import AuditFilters from './AuditFilters.vue';

const FILTERS = ['action', 'actorId', 'formId', 'from', 'to'];

const signIn = useSignIn();
const { param, linkTo } = useUrlQuery();
const typed = useTypedFilters();
const cursor = param('cursor');
const params = FILTERS.map((name) => [name, param(name)] as const);
// A link may hold any text here. The server refuses a wrong value, and says why.
const filter = computed(() => Object.fromEntries(params.map(([name, { value }]) => [name, value])));
const narrowed = computed(() => params.some(([, { value }]) => value));
const cleared = computed(() => linkTo(Object.fromEntries([...FILTERS, 'cursor'].map((name) => [name, '']))));
const wrongDays = computed(() => dayProblems(filter.value.from ?? '', filter.value.to ?? ''));

const entries = useApiQuery(
  () => (wrongDays.value ? undefined : auditQuery({ ...filter.value, cursor: cursor.value })),
  { every: 15_000 },
);
const subjects = useApiQuery(auditSubjectsQuery, { every: 15_000 });
const download = useDownload();
const file = () =>
  api.file('/api/v1/audit.csv', { query: { ...filter.value, from: typed.from, to: typed.to } });

function turnTo(next: string) {
  cursor.value = next;
  scrollTo({ top: 0 });
}
</script>

<template>
  <UiSection
    title="Audit log"
    :description="`Who did what, with times in ${signIn.timeZone}. It holds no secrets or answers, and nobody can edit it.`"
  >
    <template #actions>
      <UiButton
        :icon="Download"
        :href="downloadAddress(file())"
        :busy="download.busy"
        download
        @click.prevent="download.run(file())"
      >
        {{ narrowed ? 'Export matches' : 'Export CSV' }}
      </UiButton>
    </template>
    <AuditFilters v-model:from="typed.from" v-model:to="typed.to" :subjects="subjects.data" :wrong-days>
      <UiButton v-if="narrowed" variant="ghost" :to="cleared">Clear</UiButton>
    </AuditFilters>
    <UiLoaded v-if="!wrongDays" v-slot="{ data }" :query="entries" what="the audit log">
      <AuditEntries v-if="data.items.length > 0" :entries="data.items" :subjects="subjects.data" />
      <UiEmpty v-else-if="narrowed || cursor" :icon="SearchX" title="No entries match">
        Choose other filters, or press “Clear” to see the whole log.
      </UiEmpty>
      <UiEmpty v-else :icon="ScrollText" title="Nothing has been recorded yet">
        Sign-ins, changes, repairs, exports and erasures will appear here.
      </UiEmpty>
      <div v-if="cursor || data.nextCursor" class="row">
        <UiButton v-if="cursor" small @click="turnTo('')">Newest</UiButton>
        <UiButton v-if="data.nextCursor" small @click="turnTo(data.nextCursor)">Older entries</UiButton>
      </div>
    </UiLoaded>
  </UiSection>
</template>
