import { createGlobalState, useSessionStorage } from '@vueuse/core';
import { watch } from 'vue';
import { useDemo } from './demo';

/** Which steps of the tour are done. */
export const useTour = createGlobalState(() => {
  const done = useSessionStorage('tour', { submit: false, break: false, alert: false, repair: false });
  const failedOnce = useSessionStorage('failed-once', false);
  const demo = useDemo();

  watch(
    () => demo.data?.lead.targets,
    (targets = []) => {
      if (targets.some(({ broken }) => broken)) done.value.break = true;
      if (targets.some(({ card }) => card.status === 'needs_attention')) failedOnce.value = true;
      const allWell = targets.every(({ broken, card }) => !broken && card.status === 'healthy');
      if (failedOnce.value && allWell) done.value.repair = true;
    },
  );
  return done;
});
