import { defineQueryOptions } from '@pinia/colada';
import type { RequestQuery } from '@waybill/api-client';
import type { SubmissionsPage } from '@waybill/contracts';
import { computed, ref, shallowRef, watch } from 'vue';
import { api } from '../../api/client';
import { keys } from '../../queries/keys';
import { useApiQuery } from '../../queries/useApiQuery';
import { useCurrentForm } from '../form/current-form';
import { useFilters } from './useFilters';

export const PAGE_SIZES = [50, 100, 200] as const;
const REFRESH_MS = 3000;
/** A search that keeps the server busy for long is repeated less often. */
const REST_PER_LOAD = 5;

type PageQuery = RequestQuery<'get', '/api/v1/forms/{id}/submissions'>;

/** Adds no row. One that new arrivals have only pushed off the fresh page stays as it was. */
function updatedInPlace(shown: SubmissionsPage, fresh: SubmissionsPage): SubmissionsPage {
  const byId = new Map(fresh.items.map((item) => [item.id, item]));
  const reach = fresh.nextCursor && fresh.items.at(-1)?.createdAt;
  const items = shown.items.flatMap(
    (item) => byId.get(item.id) ?? (reach && item.createdAt <= reach ? item : []),
  );
  return { ...shown, items };
}

/**
 * One page of the grid. The server looks through only so many responses a request, so a rare search takes several,
 * and what they have found so far is shown meanwhile. The page refreshes itself; while `isHeld`, new rows wait.
 */
export function useRows(isHeld: () => boolean) {
  const { form } = useCurrentForm();
  const { filter, cursor, limit, wrongDays } = useFilters();
  const size = computed(() => PAGE_SIZES.find((each) => each === Number(limit.value)) ?? PAGE_SIZES[0]);
  const wanted = computed(() =>
    wrongDays.value ? undefined : { ...filter.value, cursor: cursor.value, limit: size.value },
  );
  /** Changes only when another page of the grid is asked for. */
  const pageKey = computed(() => JSON.stringify(wanted.value));

  const soFar = shallowRef<SubmissionsPage>();
  watch(pageKey, () => (soFar.value = undefined), { flush: 'sync' });
  const tookMs = ref(0);

  async function fill(first: PageQuery, isWanted: () => boolean): Promise<SubmissionsPage> {
    const path = { id: form.value.id };
    const load = (query: PageQuery) => api.get('/api/v1/forms/{id}/submissions', { path, query });
    const startedAt = performance.now();
    try {
      let page = await load(first);
      while (page.searchedTo && isWanted()) {
        soFar.value = page;
        const limit = size.value - page.items.length;
        const more = await load({ ...first, cursor: page.nextCursor ?? undefined, limit });
        page = { ...more, items: [...page.items, ...more.items] };
      }
      return page;
    } finally {
      if (isWanted()) {
        tookMs.value = performance.now() - startedAt;
        soFar.value = undefined;
      }
    }
  }

  const rowsQuery = defineQueryOptions((query: PageQuery) => ({
    key: [...keys.submissions, form.value.id, query],
    async query({ signal, entry }): Promise<SubmissionsPage> {
      const page = await fill(query, () => entry.active && !signal.aborted);
      return loaded.data && isHeld() ? updatedInPlace(loaded.data, page) : page;
    },
  }));
  const loaded = useApiQuery(() => wanted.value && rowsQuery(wanted.value), {
    every: () => Math.max(REFRESH_MS, REST_PER_LOAD * tookMs.value),
  });

  const rows = computed(() => ({ ...loaded, data: loaded.data ?? soFar.value }));
  return { rows, pageKey, size };
}
