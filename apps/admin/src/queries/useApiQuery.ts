import { useQuery, type DefineQueryOptions } from '@pinia/colada';
import { useDocumentVisibility } from '@vueuse/core';
import {
  computed,
  getCurrentScope,
  reactive,
  ref,
  toValue,
  watch,
  watchEffect,
  type MaybeRefOrGetter,
} from 'vue';

/** What it takes to show a query's loading, failed and out-of-date states. */
export interface QueryState<Data> {
  /** Undefined until the first load. It outlasts a failed refetch, unless the thing is gone. */
  readonly data: Data | undefined;
  /** Why the latest load failed. */
  readonly error: Error | null;
  /** Never rejects. */
  refetch(): Promise<void>;
}

export interface ApiQuery<Data> extends QueryState<Data> {
  /** Whether a reply has come since this view opened. Until then, `data` may be what another view loaded earlier. */
  readonly isFresh: boolean;
}

interface Polling<Data> {
  /** Milliseconds between loads while the tab is visible. A function may return false to stop. */
  every?: number | ((data: Data | undefined) => number | false);
}

const NO_QUERY = { key: ['none'], query: () => Promise.resolve(undefined), enabled: false };

/** Colada's `useQuery` with polling, at a pace that each view chooses. While `options` is undefined, it loads nothing. */
export function useApiQuery<Data>(
  options: MaybeRefOrGetter<DefineQueryOptions<Data> | undefined>,
  { every }: Polling<NoInfer<Data>> = {},
): ApiQuery<Data> {
  const { state, data, error, isLoading, refresh, refetch } = useQuery<Data | undefined>(
    () => toValue(options) ?? NO_QUERY,
  );

  const visibility = useDocumentVisibility();
  const interval = computed(
    () => toValue(options) && (typeof every === 'function' ? every(data.value) : every),
  );
  // The wait starts again after any view's load, so views that share a query do not each poll it.
  watchEffect((onCleanup) => {
    if (!interval.value || isLoading.value || visibility.value === 'hidden') return;
    const timer = setTimeout(() => void refresh(), interval.value);
    onCleanup(() => clearTimeout(timer));
  });
  watch(visibility, (now) => now === 'visible' && interval.value && refresh());

  const isFresh = ref(false);
  watch(state, ({ status }) => (isFresh.value ||= status === 'success'));

  // An action may end after its view has closed, and must not then load what nobody shows.
  const view = getCurrentScope();
  async function refetchIfOpen() {
    if (view?.active) await refetch();
  }

  return reactive({ data, error, isFresh, refetch: refetchIfOpen });
}
