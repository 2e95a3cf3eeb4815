<script setup lang="ts">
import type { Insights } from '@waybill/contracts';
import { computed } from 'vue';
import { UiSection } from '../../ui';
import CountBars from './CountBars.vue';
import QuestionCard from './QuestionCard.vue';
import type { GridLink } from './useInsightFilters';

const { insights, gridLink } = defineProps<{ insights: Insights; gridLink: GridLink }>();

const outcomes = computed(() =>
  insights.outcomes.map(({ value, ...row }) => ({
    ...row,
    to: value === null ? undefined : gridLink({ outcome: value }),
  })),
);
</script>

<template>
  <UiSection
    v-if="insights.completions > 0 && insights.questions.length + outcomes.length > 0"
    class="answers"
    title="Answers"
    description="Of complete responses. Choose an answer to see who gave it."
  >
    <div class="cards">
      <article v-if="outcomes.length > 0" class="card padded stack" aria-label="Outcomes">
        <h3>Outcomes</h3>
        <CountBars :rows="outcomes" :total="insights.completions" />
      </article>
      <QuestionCard v-for="(question, place) in insights.questions" :key="place" :question :grid-link />
    </div>
  </UiSection>
</template>

<style scoped>
.answers {
  margin-top: var(--space-3);
}

.cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, 380px), 1fr));
  gap: var(--space-4);
}
</style>
