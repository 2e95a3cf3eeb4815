import { daysEndingWith, displayDay } from '@waybill/domain';
import { computed } from 'vue';
import { useRoute, type RouteLocationRaw } from 'vue-router';
import type { InsightsFilter } from '../../queries/insights';
import { useSignIn } from '../../stores/sign-in';
import { useClock } from '../../ui/clock';
import { useCurrentForm } from '../form/current-form';
import { dayProblems } from '../submissions/day-problems';

export const PERIODS = [
  { value: '7', label: 'Last 7 days', days: 7 },
  { value: '', label: 'Last 30 days', days: 30 },
  { value: '90', label: 'Last 90 days', days: 90 },
  { value: '365', label: 'Last 365 days', days: 365 },
  { value: 'all', label: 'All time' },
  { value: 'custom', label: 'Choose days' },
];

/** The page's state, which is all in the URL. A period stays relative, so that a saved link moves with time. */
export function useInsightFilters() {
  const route = useRoute();
  const signIn = useSignIn();
  const { form } = useCurrentForm();
  const read = (name: string) => [route.query[name]].flat()[0] ?? '';
  const now = useClock();
  const today = computed(() => displayDay(now.value, signIn.timeZone));

  const period = computed(() => {
    if (read('from') || read('to')) return 'custom';
    return PERIODS.find(({ value }) => value === read('period'))?.value ?? '';
  });
  // A link may hold any text here. The server refuses a wrong value, and says why.
  const filter = computed(() => {
    const days = PERIODS.find(({ value }) => value === period.value)?.days;
    const from = days ? daysEndingWith(today.value, days)[0] : read('from');
    const segment = { campaign: read('campaign'), language: read('language'), device: read('device') };
    return { from, to: read('to'), ...segment } as InsightsFilter;
  });

  return {
    today,
    period,
    filter,
    wrongDays: computed(() => dayProblems(read('from'), read('to'))),
    /** The complete responses that these filters and those given keep. */
    gridLink: (more: Record<string, string | number>): RouteLocationRaw => ({
      path: `/forms/${form.value.id}/submissions`,
      query: Object.fromEntries(
        Object.entries({ ...filter.value, phase: 'complete', ...more }).filter(([, value]) => value !== ''),
      ),
    }),
  };
}

export type GridLink = ReturnType<typeof useInsightFilters>['gridLink'];
