import type { RequestQuery } from '@waybill/api-client';
import { computed } from 'vue';
import { useRoute, type RouteLocationRaw } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { useCurrentForm } from '../form/current-form';
import { dayProblems } from './day-problems';
import { SUMMARY_FILTERS } from './summary-filters';

const NARROWING = ['search', 'phase', 'delivery', 'from', 'to', ...SUMMARY_FILTERS] as const;
const SENT = [...NARROWING, 'spam'] as const;

type Filter = Pick<RequestQuery<'get', '/api/v1/forms/{id}/submissions'>, (typeof SENT)[number]>;

/** The grid's state, which is all in the URL under the API's own parameter names. */
export function useFilters() {
  const route = useRoute();
  const { form } = useCurrentForm();
  const { param, linkTo } = useUrlQuery();
  const read = (name: string) => [route.query[name]].flat()[0] ?? '';
  const spam = computed(() => read('spam') === 'true');
  // A link may hold any text here. The server refuses a wrong value, and says why.
  const filter = computed(
    () => Object.fromEntries(SENT.map((name) => [name, read(name)] as const)) as Filter,
  );

  return {
    read,
    spam,
    cursor: param('cursor'),
    limit: param('limit'),
    /** What the grid and the export both send. */
    filter,
    wrongDays: computed(() => dayProblems(read('from'), read('to'))),
    narrowed: computed(() => NARROWING.some(read)),
    cleared: computed(() => linkTo(Object.fromEntries([...NARROWING, 'cursor'].map((name) => [name, ''])))),
    /** Opens a response's drawer over the same grid; without an id, closes it. */
    drawerLink: (id?: string): RouteLocationRaw => ({
      path: `/forms/${form.value.id}/submissions${id ? `/${id}` : ''}`,
      query: route.query,
    }),
  };
}
