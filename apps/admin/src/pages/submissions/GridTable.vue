<script setup lang="ts">
import type { Submission, SubmissionsOverview } from '@waybill/contracts';
import { computed } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiCheckbox } from '../../ui';
import GridRow from './GridRow.vue';
import { useFilters } from './useFilters';

/** The drawer and the export have the rest. */
const MOST_COLUMNS = 30;

const { submissions, layout } = defineProps<{ submissions: Submission[]; layout: SubmissionsOverview }>();
const ticked = defineModel<string[]>({ required: true });
const signIn = useSignIn();
const { spam } = useFilters();

const asked = useUrlQuery().param('question');
// A link from Insights leads here to read one question's answers, such as what was typed for “Other”.
const columns = computed(() =>
  layout.columns
    .toSorted((a, b) => Number(b.key === asked.value) - Number(a.key === asked.value))
    .slice(0, MOST_COLUMNS),
);
const destinations = computed(() => (spam.value ? [] : layout.destinations));
const tickedCount = computed(() => submissions.filter(({ id }) => ticked.value.includes(id)).length);
const all = computed({
  get: () => tickedCount.value === submissions.length,
  set: (on) => (ticked.value = on ? submissions.map(({ id }) => id) : []),
});
</script>

<template>
  <div class="responses card">
    <div class="scroller" role="region" aria-label="Responses, scrolling sideways" tabindex="0">
      <table aria-label="Responses">
        <thead>
          <tr>
            <th v-if="signIn.canManage" scope="col" class="tick">
              <UiCheckbox
                v-model="all"
                label="Select all on this page"
                :indeterminate="tickedCount > 0 && !all"
                hide-label
              />
            </th>
            <th scope="col">Received</th>
            <th v-if="layout.signed" scope="col">Verified respondent</th>
            <th v-for="{ key, label } in columns" :key scope="col" class="answer" :title="label">
              {{ label }}
            </th>
            <template v-if="layout.scored">
              <th scope="col">Score</th>
              <th scope="col">Outcome</th>
            </template>
            <th v-if="destinations.length > 0" scope="col" class="delivery">Delivery</th>
          </tr>
        </thead>
        <tbody>
          <GridRow
            v-for="submission in submissions"
            :key="submission.id"
            v-model="ticked"
            :submission
            :columns
            :destinations
            :scored="layout.scored"
            :signed="layout.signed"
          />
        </tbody>
      </table>
    </div>
    <slot />
  </div>
</template>

<style src="./grid.css"></style>
