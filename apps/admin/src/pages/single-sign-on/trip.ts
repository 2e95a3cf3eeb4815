import { createGlobalState, useSessionStorage } from '@vueuse/core';
import { onUnmounted, ref } from 'vue';
import { useRoute } from 'vue-router';
import { asError } from '../../api/as-error';
import { useAction } from '../../composables/useAction';

/** What this tab remembers of its trip to the provider. */
export const useTrip = createGlobalState(() => ({
  /** The page that it left from, which is where a failure is told. */
  from: useSessionStorage('waybill-single-sign-on-from', '/sign-in'),
  problem: ref(''),
}));

/** For a page with a button that leaves for the provider. */
export function useDeparture(start: () => Promise<{ url: string }>) {
  const route = useRoute();
  const { from, problem } = useTrip();
  onUnmounted(() => (problem.value = ''));

  const leave = useAction(async () => {
    problem.value = '';
    try {
      const { url } = await start();
      from.value = route.fullPath;
      location.assign(url);
    } catch (error) {
      problem.value = asError(error).message;
    }
  });
  return { leave, problem };
}
