<script lang="ts">
// Cursors lead only to older rows, so the way back is remembered. The pager itself is made anew for each page.
const newerThan = new Map<string, string>();
</script>

<script setup lang="ts">
import type { SubmissionsPage } from '@waybill/contracts';
import { plural } from '../../format/numbers';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiSelect } from '../../ui';
import { useFilters } from './useFilters';
import { PAGE_SIZES } from './useRows';

const SIZES = PAGE_SIZES.map((value) => ({ value, label: `${value} a page` }));

defineProps<{ page: SubmissionsPage; size: number }>();
const signIn = useSignIn();
const { cursor, limit } = useFilters();

function showOlder(next: string) {
  newerThan.set(next, cursor.value);
  cursor.value = next;
}
</script>

<template>
  <div class="card-footer small muted">
    <p class="summary">
      {{ plural(page.items.length, 'response') }} shown. Times are in {{ signIn.timeZone }}.
    </p>
    <UiSelect
      v-if="page.nextCursor || cursor || limit"
      :model-value="size"
      label="Page size"
      :options="SIZES"
      hide-label
      @update:model-value="limit = String($event)"
    />
    <UiButton v-if="cursor" @click="cursor = ''">Show latest</UiButton>
    <UiButton v-if="newerThan.get(cursor)" @click="cursor = newerThan.get(cursor) ?? ''">Show newer</UiButton>
    <UiButton v-if="page.nextCursor" @click="showOlder(page.nextCursor)">Show older</UiButton>
  </div>
</template>

<style scoped>
.summary {
  flex: 1 1 240px;
}
</style>
