<script setup lang="ts">
import { Download, Search, UserRoundSearch } from '@lucide/vue';
import type { PersonIdentifier } from '@waybill/contracts';
import { computed, ref, watch } from 'vue';
import { useSignIn } from '../../../stores/sign-in';
import { UiButton, UiEmpty, UiForm, UiInput, UiNotice, UiSection, UiSelect } from '../../../ui';
import ErasureReceipt from './ErasureReceipt.vue';
import PersonMentions from './PersonMentions.vue';
import PersonResponses from './PersonResponses.vue';
import { usePerson } from './usePerson';
import { IDENTIFIERS, inAll } from './words';

const signIn = useSignIn();
const { found, receipt, except, chosenCount, search, showMore, download, erase } = usePerson();

// Neither is kept in the URL, which would leave the person in the browser's history.
const by = ref<PersonIdentifier>('email');
const typed = ref('');
const label = computed(() => IDENTIFIERS.find(({ value }) => value === by.value)?.label ?? '');
const isEmpty = computed(() => chosenCount.value + (found.value?.linkCount ?? 0) === 0);
watch(receipt, (erased) => erased && (typed.value = ''));
</script>

<template>
  <div class="stack">
    <UiSection
      title="Find a person"
      description="One exact search of all forms, with Spam, partial responses and earlier revisions, to export or erase someone’s data."
    >
      <UiForm class="card padded" :submit="() => search(by, typed)">
        <div class="search">
          <UiSelect v-model="by" label="Search by" :options="IDENTIFIERS" />
          <UiInput
            v-model="typed"
            :name="by"
            :label
            :type="by === 'email' ? 'email' : by === 'phone' ? 'tel' : 'text'"
            :check="() => (typed.trim() ? undefined : 'Enter who to look for.')"
            autocomplete="off"
          />
        </div>
        <div><UiButton type="submit" variant="primary" :icon="Search">Search</UiButton></div>
      </UiForm>
    </UiSection>

    <p class="sr-only" role="status">
      {{ found && `Found ${inAll(found)}` }}
    </p>
    <ErasureReceipt v-if="receipt" :key="receipt.id" :receipt />
    <template v-if="found">
      <UiNotice v-if="found.formsLeftOut" tone="warning" title="Some forms were not searched">
        They are restricted to other members. An owner can search them all.
      </UiNotice>
      <UiEmpty
        v-if="found.responseCount + found.linkCount === 0"
        :icon="UserRoundSearch"
        title="Nothing found"
      >
        No response or link to continue belongs to <span class="typed">{{ found.typed }}</span>.
      </UiEmpty>
      <UiSection
        v-else
        class="typed"
        :title="inAll(found)"
        :description="`Found for ${found.typed}.${found.responseCount > 0 ? ' Untick any that is someone else’s.' : ''}`"
      >
        <template #actions>
          <div class="row">
            <UiButton
              v-if="signIn.workspace?.canExport"
              :icon="Download"
              :busy="download.busy"
              :disabled="isEmpty"
              @click="download.run()"
            >
              Export
            </UiButton>
            <UiButton
              v-if="signIn.canManage"
              variant="danger"
              :busy="erase.busy"
              :disabled="isEmpty"
              @click="erase.run()"
            >
              Erase
            </UiButton>
          </div>
        </template>
        <PersonResponses v-if="found.items.length > 0" v-model:except="except" :responses="found.items" />
        <div v-if="found.nextCursor">
          <UiButton :busy="showMore.busy" @click="showMore.run()">Show more</UiButton>
        </div>
      </UiSection>
      <PersonMentions v-if="found.mentionCount > 0" :mentions="found.mentions" :total="found.mentionCount" />
    </template>
  </div>
</template>

<style scoped>
.search {
  display: grid;
  grid-template-columns: 220px minmax(0, 420px);
  align-items: start;
  gap: var(--space-3);

  @media (width < 640px) {
    grid-template-columns: minmax(0, 1fr);
  }
}

.typed {
  overflow-wrap: anywhere;
}
</style>
