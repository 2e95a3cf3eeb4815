import type { TroubleGroup } from '@waybill/contracts';
import { SECOND } from '@waybill/domain';
import { computed, reactive, ref, watch } from 'vue';
import { invalidate } from '../../queries/cache';
import { keys } from '../../queries/keys';
import { useApiQuery } from '../../queries/useApiQuery';
import { recoveryQuery } from '../../queries/workspace-activity';
import { LIVE_EVERY_MS } from '../activity/live';

/** The workspace's repair, whoever began it. Its end stays on the page of someone who has seen it begin or run. */
export function useRepair() {
  const progress = useApiQuery(recoveryQuery, { every: (data) => (data?.running ? SECOND : LIVE_EVERY_MS) });
  const isSending = computed(() => progress.data?.running ?? false);
  /** The end is told from the groups, so it waits until they have been read again. */
  const isEnding = ref(false);
  /** A delivery that fails again may end up in another group, so it names the groups that it cannot concern, if known. */
  const followed = ref<{ unrelatedIds?: string[] }>();
  /** Counts the repairs that were begun on this page. */
  const asked = ref(0);

  watch(isSending, async (sends) => {
    if (sends) {
      followed.value = {};
      return;
    }
    isEnding.value = true;
    await invalidate(keys.activity);
    isEnding.value = false;
  });

  return reactive({
    progress,
    running: computed(() => isSending.value || isEnding.value),
    asked,
    shown: computed(() => followed.value !== undefined),
    concerns: ({ id }: TroubleGroup) => !followed.value?.unrelatedIds?.includes(id),
    /** Without a target, it is a repair of everything. */
    follow(target: string | undefined, groups: TroubleGroup[]) {
      const unrelated = groups.filter((group) => target !== undefined && group.target !== target);
      // Repairs that overlap share one count, and so one end.
      const before = isSending.value ? followed.value?.unrelatedIds : undefined;
      followed.value = {
        unrelatedIds: unrelated.map(({ id }) => id).filter((id) => before?.includes(id) ?? true),
      };
      asked.value++;
    },
    forget: () => (followed.value = undefined),
  });
}

export type Repair = ReturnType<typeof useRepair>;
