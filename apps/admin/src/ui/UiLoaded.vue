<script setup lang="ts" generic="Data">
import type { QueryState } from '../queries/useApiQuery';
import UiButton from './UiButton.vue';
import UiError from './UiError.vue';
import UiNotice from './UiNotice.vue';
import UiSkeleton from './UiSkeleton.vue';

// Loading, failed and out-of-date states, so that a failure never looks like an empty list.
defineProps<{
  query: QueryState<Data>;
  /** Completes "Could not load …". */
  what: string;
}>();
defineSlots<{ default(props: { data: Data }): unknown; skeleton?(): unknown }>();
</script>

<template>
  <template v-if="query.data !== undefined">
    <UiNotice v-if="query.error" tone="warning" role="alert" title="What you see may be out of date">
      {{ query.error.message }}
      <template #actions><UiButton small @click="query.refetch()">Try again</UiButton></template>
    </UiNotice>
    <slot :data="query.data" />
  </template>
  <UiError v-else-if="query.error" :what :error="query.error" @retry="query.refetch()" />
  <slot v-else name="skeleton"><UiSkeleton /></slot>
</template>
