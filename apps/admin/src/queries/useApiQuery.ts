import { useQuery, type DefineQueryOptions } from '@pinia/colada';
import { useDocumentVisibility } from '@vueuse/core';
import { computed, getCurrentScope, reactive, toValue, watch, watchEffect, type MaybeRefOrGetter } from 'vue';

/** What it takes to show a query's loading, failed and out-of-date states. */
export interface QueryState<Data> {
  /** Undefined until a reply has come since the view opened. It outlasts a failed refetch, unless the thing is gone. */
  readonly data: Data | undefined;
  /** Why the latest load failed. */
  readonly error: Error | null;
  /** Never rejects. */
  refetch(): Promise<void>;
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
): QueryState<Data> {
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

  // What an earlier view loaded may be out of date, and an edit must not start from it.
  const sinceOpening = reactive({ hasReply: false, hasData: false });
  watch(
    state,
    ({ status }) => {
      sinceOpening.hasReply = true;
      sinceOpening.hasData ||= status === 'success';
    },
    { flush: 'sync' },
  );

  // An action may end after its view has closed, and must not then load what nobody shows.
  const view = getCurrentScope();
  async function refetchIfOpen() {
    if (view?.active) await refetch();
  }

  return reactive({
    data: computed(() => (sinceOpening.hasData ? data.value : undefined)),
    error: computed(() => (sinceOpening.hasReply ? error.value : null)),
    refetch: refetchIfOpen,
  });
}
