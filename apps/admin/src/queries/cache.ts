import {
  PiniaColadaQueryHooksPlugin,
  useQueryCache,
  type EntryKey,
  type PiniaColadaOptions,
  type PiniaColadaPlugin,
} from '@pinia/colada';
import { hasStatus } from '@waybill/api-client';

/** Data outlasts a failed refetch, unless the thing is gone or may no longer be seen. */
const dropWhatIsGone: PiniaColadaPlugin = (context) =>
  PiniaColadaQueryHooksPlugin({
    onError(error, entry) {
      if (hasStatus(error, 403, 404))
        context.queryCache.setEntryState(entry, { status: 'error', error, data: undefined });
    },
  })(context);

/** Colada removes by key, so a reply that came after its query was removed would remove that query's successor. */
const cancelWhatIsRemoved: PiniaColadaPlugin = ({ queryCache }) => {
  queryCache.$onAction(({ name, args }) => {
    if (name === 'remove') queryCache.cancel(args[0]);
  });
};

export const CACHE_OPTIONS: PiniaColadaOptions = {
  queryOptions: {
    // Other members and the worker change things at any time, so a view that opens always asks.
    refetchOnMount: 'always',
    // With 0, a reply would count as fresh after the computer's clock is set back, and polling would stop.
    staleTime: -Infinity,
    // Replies hold answers, which may be erased, so one is kept only while a view shows it.
    gcTime: 0,
    // Only a query that is polled catches up when its tab is shown again, which `useApiQuery` sees to.
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  },
  plugins: [dropWhatIsGone, cancelWhatIsRemoved],
};

/** Refetches those of these queries that are on screen. It never rejects: each query shows its own failure. */
export async function invalidate(...keys: EntryKey[]): Promise<void> {
  const cache = useQueryCache();
  await Promise.allSettled(keys.map((key) => cache.invalidateQueries({ key })));
}

/**
 * Gives a change's reply once the screen shows its effect on these queries. Colada's `useMutation` is not used,
 * because it keeps each request and reply, and those hold credentials and secrets that are shown once.
 */
export async function mutate<Reply>(request: Promise<Reply>, ...keys: EntryKey[]): Promise<Reply> {
  const reply = await request;
  await invalidate(...keys);
  return reply;
}

/** For a reply that must not wait for a slow list: one that closes a dialog, or holds a secret that is shown once. */
export async function mutateWithoutWaiting<Reply>(
  request: Promise<Reply>,
  ...keys: EntryKey[]
): Promise<Reply> {
  const reply = await request;
  void invalidate(...keys);
  return reply;
}

/** Drops these queries' data, and any reply that is on its way. The views that use them must then be rebuilt. */
export function reset(key: EntryKey): void {
  const cache = useQueryCache();
  // Removing an entry would not do: its last view, on leaving, would also remove its successor.
  for (const entry of cache.getEntries({ key })) {
    cache.invalidate(entry);
    cache.setEntryState(entry, { status: 'pending', data: undefined, error: null });
  }
}
