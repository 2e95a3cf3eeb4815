<script setup lang="ts">
import type { QuestionSummary } from '@waybill/contracts';
import { computed } from 'vue';
import { plural } from '../../format/numbers';
import { UiBadge } from '../../ui';
import CountBars from './CountBars.vue';
import NpsBar from './NpsBar.vue';
import RatingColumns from './RatingColumns.vue';
import type { GridLink } from './useInsightFilters';
import { decimal, rangeLabel } from './words';

const { question, gridLink } = defineProps<{ question: QuestionSummary; gridLink: GridLink }>();

const linkTo: GridLink = (answer) => gridLink({ question: question.key, ...answer });

const rows = computed(() => {
  if (question.type === 'number')
    return question.ranges.map(({ count, ...range }) => ({
      label: rangeLabel(range, question.whole),
      count,
      to: linkTo(range),
    }));
  const values = question.values.map(({ value, ...row }) => ({
    ...row,
    to: linkTo(value === null ? { other: 'true' } : { answer: value }),
  }));
  return question.type === 'choice' ? values.toSorted((a, b) => b.count - a.count) : values;
});

const facts = computed(() => {
  const said = [plural(question.answered, question.type === 'consent' ? 'response' : 'answer')];
  if ('average' in question && question.average !== null) said.push(`average ${decimal(question.average)}`);
  if (question.type === 'number' && question.answered > 0) said.push(`total ${decimal(question.sum)}`);
  return said.join(' · ');
});
</script>

<template>
  <article class="card padded stack" :aria-label="question.label">
    <header>
      <h3 dir="auto">{{ question.label }}</h3>
      <p class="muted small row wrap">
        {{ facts }}
        <UiBadge v-if="question.earlier">Earlier version</UiBadge>
      </p>
    </header>
    <template v-if="question.type === 'rating' && question.answered > 0">
      <NpsBar v-if="question.nps" :nps="question.nps" :link-to />
      <RatingColumns :rows />
    </template>
    <CountBars v-else-if="question.answered > 0" :rows :total="question.answered" />
  </article>
</template>

<style scoped>
h3 {
  overflow-wrap: anywhere;
}
</style>
