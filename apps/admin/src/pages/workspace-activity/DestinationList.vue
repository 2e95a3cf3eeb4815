<script setup lang="ts">
import { CircleCheck } from '@lucide/vue';
import type { ActivitySummary } from '@waybill/contracts';
import { computed, useTemplateRef, watch } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { plural } from '../../format/numbers';
import { useApiQuery } from '../../queries/useApiQuery';
import { workspaceCardsQuery } from '../../queries/workspace-activity';
import { UiButton, UiEmpty, UiLoaded, UiSection, UiTable } from '../../ui';
import { LIVE_EVERY_MS } from '../activity/live';
import DestinationRow from './DestinationRow.vue';

const PAGE_SIZE = 25;

const { summary } = defineProps<{ summary: ActivitySummary }>();
const { param, linkTo } = useUrlQuery();
const [groupId, cursor] = [param('group'), param('cursor')];
const cards = useApiQuery(
  () => workspaceCardsQuery({ group: groupId.value, cursor: cursor.value, limit: PAGE_SIZE }),
  { every: LIVE_EVERY_MS },
);

const isNarrowed = computed(() => Boolean(groupId.value || cursor.value));
const description = computed(() => {
  const { destinationCount, offCount } = summary.totals;
  if (!groupId.value)
    return `${plural(destinationCount + offCount, 'destination')}, with any in trouble first.`;
  const group = summary.groups.find(({ id }) => id === groupId.value);
  return group ? `${group.title}: ${plural(group.destinationCount, 'destination')}.` : 'Those of one group.';
});

const section = useTemplateRef('section');
watch(
  [groupId, cursor],
  () => isNarrowed.value && (section.value?.$el as HTMLElement | undefined)?.scrollIntoView(),
  { flush: 'post' },
);
</script>

<template>
  <UiSection ref="section" :class="{ narrowed: isNarrowed }" title="Destinations" :description>
    <template #actions>
      <UiButton v-if="isNarrowed" small :to="linkTo({ group: undefined, cursor: undefined })">
        {{ groupId ? 'Show all' : 'First page' }}
      </UiButton>
    </template>
    <UiLoaded v-slot="{ data }" :query="cards" what="the destinations">
      <UiTable
        v-if="data.items.length > 0"
        label="Destinations"
        :columns="['Destination', 'Status', 'Deliveries', 'Latest success']"
      >
        <DestinationRow v-for="card in data.items" :key="card.id" :card />
        <template v-if="data.nextCursor" #footer>
          <p class="grow">More destinations follow.</p>
          <UiButton small :to="linkTo({ cursor: data.nextCursor })">Next page</UiButton>
        </template>
      </UiTable>
      <UiEmpty v-else :icon="CircleCheck" title="No destination is left here">
        {{
          cursor
            ? 'The list has changed since this page was opened.'
            : 'Their trouble is over, or has another cause now.'
        }}
      </UiEmpty>
    </UiLoaded>
  </UiSection>
</template>

<style scoped>
section {
  scroll-margin-top: var(--space-4);
}

/* A shorter list, or one that is loading, must not make the page jump. */
.narrowed {
  min-height: calc(100dvh - 96px);
}
</style>
