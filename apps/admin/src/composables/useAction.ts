import { shallowReactive } from 'vue';
import { asError } from '../api/as-error';
import { toast } from '../ui/toast';

export interface Action<Args extends unknown[] = []> {
  busy: boolean;
  run(...args: Args): Promise<void>;
}

/** Work behind a button. It runs once at a time; the text it returns, or its error, becomes a toast. */
export function useAction<Args extends unknown[] = []>(
  work: (...args: Args) => Promise<unknown>,
): Action<Args> {
  const action: Action<Args> = shallowReactive({
    busy: false,
    async run(...args: Args) {
      if (action.busy) return;
      action.busy = true;
      try {
        const report = await work(...args);
        if (typeof report === 'string') toast(report);
      } catch (error) {
        toast(asError(error).message, 'danger');
      } finally {
        action.busy = false;
      }
    },
  });
  return action;
}
