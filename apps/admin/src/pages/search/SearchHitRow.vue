<script setup lang="ts">
import type { SearchHit } from '@waybill/contracts';
import { plainLetters } from '@waybill/domain';
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import { UiBadge, UiTime } from '../../ui';

const { hit, search } = defineProps<{ hit: SearchHit; search: string }>();

/** The response opens over its form's grid, with the same search. */
const link = computed(() => ({
  path: `/forms/${hit.form.id}/submissions/${hit.id}`,
  query: { search, ...(hit.spam && { spam: 'true' }) },
}));
const pieces = computed(() => {
  const words = plainLetters(search).split(/\s+/).filter(Boolean);
  return hit.excerpt.text
    .split(/( )/)
    .map((text) => ({ text, isMatch: words.some((word) => plainLetters(text).includes(word)) }));
});
</script>

<template>
  <tr>
    <td class="wide">
      <div class="row wrap">
        <RouterLink :to="link" class="title-link"><bdi>{{ hit.title || 'Response' }}</bdi></RouterLink>
        <UiBadge v-if="hit.phase === 'partial'">Partial</UiBadge>
        <UiBadge v-if="hit.spam" tone="warning">Spam</UiBadge>
      </div>
      <p v-if="hit.excerpt.text && hit.excerpt.text !== hit.title" class="muted">
        <bdi>{{ hit.excerpt.label }}</bdi> ·
        <bdi
          ><component :is="isMatch ? 'strong' : 'span'" v-for="({ text, isMatch }, i) in pieces" :key="i">{{
            text
          }}</component></bdi
        >
      </p>
    </td>
    <td class="form"><bdi>{{ hit.form.name }}</bdi></td>
    <td class="muted"><UiTime :at="hit.createdAt" /></td>
  </tr>
</template>

<style scoped>
strong {
  color: var(--text);
  font-weight: 600;
}

.form {
  overflow-wrap: anywhere;
}

@container (width >= 720px) {
  .form {
    width: 24%;
  }
}
</style>
