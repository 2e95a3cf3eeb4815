import { defineQueryOptions } from '@pinia/colada';
import type { SearchPage } from '@waybill/contracts';
import { computed, shallowRef, watch } from 'vue';
import { api } from '../../api/client';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { keys } from '../../queries/keys';
import { useApiQuery } from '../../queries/useApiQuery';

const PAGE_SIZE = 25;

type Wanted = Record<'search' | 'cursor', string>;

/** One page of what the URL's search finds. That may take several requests, and what they have found shows meanwhile. */
export function useHits() {
  const { param } = useUrlQuery();
  const [search, cursor] = [param('search'), param('cursor')];
  const wanted = computed(() =>
    search.value.trim() ? { search: search.value, cursor: cursor.value } : undefined,
  );
  const soFar = shallowRef<SearchPage>();
  watch(wanted, () => (soFar.value = undefined), { flush: 'sync' });

  const hitsQuery = defineQueryOptions((first: Wanted) => ({
    key: [...keys.submissions, 'across forms', first],
    async query({ signal, entry }): Promise<SearchPage> {
      const isWanted = () => entry.active && !signal.aborted;
      try {
        let page = await api.get('/api/v1/submissions', { query: { ...first, limit: PAGE_SIZE } });
        while (page.searchedTo && isWanted()) {
          soFar.value = page;
          const query = { ...first, cursor: page.nextCursor ?? '', limit: PAGE_SIZE - page.items.length };
          const more = await api.get('/api/v1/submissions', { query });
          page = { ...more, items: [...page.items, ...more.items] };
        }
        return page;
      } finally {
        if (isWanted()) soFar.value = undefined;
      }
    },
  }));
  const loaded = useApiQuery(() => wanted.value && hitsQuery(wanted.value));
  return { wanted, cursor, hits: computed(() => ({ ...loaded, data: loaded.data ?? soFar.value })) };
}
