import { reactive, ref, watch } from 'vue';
import { useRouter } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';

const PAUSE_MS = 300;

export type TypedFilters = Record<'search' | 'from' | 'to', string>;

/** On the way to 2031, a date input reports the years 0002, 0020 and 0203. */
const hasWholeYear = (day: string): boolean => !day.startsWith('0');

/** What the boxes hold now. It reaches the URL once typing pauses, and without a history entry for each pause. */
export function useTypedFilters(): TypedFilters {
  const router = useRouter();
  const { param, linkTo } = useUrlQuery();

  function typedParam(name: keyof TypedFilters, isWhole: (text: string) => boolean = () => true) {
    const applied = param(name);
    const typed = ref(applied.value);
    watch(applied, (value) => (typed.value = value));
    watch(typed, (text, _, onCleanup) => {
      if (text === applied.value || !isWhole(text)) return;
      const pause = setTimeout(() => void router.replace(linkTo({ [name]: text, cursor: '' })), PAUSE_MS);
      onCleanup(() => clearTimeout(pause));
    });
    return typed;
  }

  return reactive({
    search: typedParam('search'),
    from: typedParam('from', hasWholeYear),
    to: typedParam('to', hasWholeYear),
  });
}
