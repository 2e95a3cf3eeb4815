import type { BackfillCount } from '@waybill/contracts';
import { ref, shallowRef, watch, type Ref } from 'vue';
import { asError } from '../../api/as-error';
import { api } from '../../api/client';

function sum(earlier: BackfillCount | undefined, next: BackfillCount): BackfillCount {
  if (!earlier) return next;
  return {
    ...next,
    responseCount: earlier.responseCount + next.responseCount,
    bookingCount: earlier.bookingCount + next.bookingCount,
    dismissedCount: earlier.dismissedCount + next.dismissedCount,
  };
}

/** Counts what "Send past responses" would queue. On a large form the count grows until it has no `nextCursor`. */
export function usePastCount(destinationId: string, since: Ref<string>) {
  const counted = shallowRef<BackfillCount>();
  const error = shallowRef<Error>();
  const tries = ref(0);

  watch(
    [since, tries],
    async ([day], _, onCleanup) => {
      let isWanted = true;
      onCleanup(() => (isWanted = false));
      counted.value = error.value = undefined;
      let cursor: string | undefined;
      try {
        for (;;) {
          const next: BackfillCount = await api.get('/api/v1/destinations/{id}/backfill', {
            path: { id: destinationId },
            query: { since: day, cursor },
          });
          if (!isWanted) return;
          counted.value = sum(counted.value, next);
          if (!next.nextCursor) return;
          cursor = next.nextCursor;
        }
      } catch (thrown) {
        if (isWanted) error.value = asError(thrown);
      }
    },
    { immediate: true },
  );
  return { counted, error, recount: () => void tries.value++ };
}
