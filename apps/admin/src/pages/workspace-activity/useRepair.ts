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
  const running = computed(() => progress.data?.running ?? false);
  /** A delivery that fails again may end up in another group, so it names the groups that it cannot concern. */
  const followed = ref<{ unrelatedIds: string[] }>();
  /** Counts the repairs that were begun on this page. */
  const asked = ref(0);

  watch(running, (isRunning) => {
    if (isRunning) followed.value ??= { unrelatedIds: [] };
    else void invalidate(keys.activity);
  });

  return reactive({
    progress,
    running,
    asked,
    shown: computed(() => followed.value !== undefined),
    concerns: ({ id }: TroubleGroup) => !followed.value?.unrelatedIds.includes(id),
    /** Without a target, it is a repair of everything. */
    follow(target: string | undefined, groups: TroubleGroup[]) {
      const unrelated = groups.filter((group) => target !== undefined && group.target !== target);
      followed.value = { unrelatedIds: unrelated.map(({ id }) => id) };
      asked.value++;
    },
    forget: () => (followed.value = undefined),
  });
}

export type Repair = ReturnType<typeof useRepair>;
