<script setup lang="ts">
import { Search, SearchX } from '@lucide/vue';
import { LONGEST_SEARCH } from '@waybill/contracts';
import { computed, onMounted, useTemplateRef } from 'vue';
import { plural } from '../../format/numbers';
import { calendarDate } from '../../format/time';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty, UiInput, UiLoaded, UiPage, UiTable } from '../../ui';
import { useTypedFilters } from '../submissions/useTypedFilters';
import SearchHitRow from './SearchHitRow.vue';
import { useHits } from './useHits';

const signIn = useSignIn();
const typed = useTypedFilters();
const { wanted, cursor, hits } = useHits();

const box = useTemplateRef('box');
onMounted(() => box.value?.querySelector('input')?.focus());

const status = computed(() => {
  const page = wanted.value && hits.value.data;
  if (!page) return '';
  if (page.searchedTo)
    return `Searching older responses, back to ${calendarDate(page.searchedTo, signIn.timeZone)}…`;
  if (page.items.length === 0) return '';
  return `${plural(page.items.length, 'response')}${page.nextCursor || cursor.value ? ' on this page' : ''}, newest first`;
});
</script>

<template>
  <UiPage title="Search responses" description="In all your forms, with partial responses and Spam.">
    <div ref="box" role="search">
      <UiInput
        v-model="typed.search"
        type="search"
        label="Search responses"
        placeholder="A name, an address, any answer or an ID"
        hide-label
        :maxlength="LONGEST_SEARCH"
      />
    </div>
    <UiEmpty v-if="!wanted" :icon="Search" title="Type to search">
      A response is found when it has every word, or part of one. Case and accents do not matter.
    </UiEmpty>
    <UiLoaded v-else v-slot="{ data }" :query="hits" what="the responses">
      <UiTable v-if="data.items.length > 0" label="Responses" :columns="['Response', 'Form', 'Received']">
        <SearchHitRow v-for="hit in data.items" :key="hit.id" :hit :search="wanted.search" />
      </UiTable>
      <UiEmpty
        v-else-if="!data.searchedTo"
        :icon="SearchX"
        :title="cursor ? 'No older responses' : 'No responses match'"
      >
        {{ cursor ? 'There is nothing beyond the previous page.' : 'Try fewer words, or part of a word.' }}
      </UiEmpty>
    </UiLoaded>
    <div class="row wrap">
      <p class="grow small muted" role="status">{{ status }}</p>
      <template v-if="wanted && hits.data && !hits.data.searchedTo">
        <UiButton v-if="cursor" small @click="cursor = ''">Show latest</UiButton>
        <UiButton v-if="hits.data.nextCursor" small @click="cursor = hits.data.nextCursor"
          >Show older</UiButton
        >
      </template>
    </div>
  </UiPage>
</template>
