import type { DefineQueryOptions } from '@pinia/colada';
import { computed } from 'vue';
import { useRoute } from 'vue-router';
import { useApiQuery } from '../../queries/useApiQuery';

/** The `#token=…` of a set-up, invitation or reset link; blank without one. */
export function useLinkToken() {
  const route = useRoute();
  return computed(() => new URLSearchParams(route.hash.slice(1)).get('token') ?? '');
}

/** The link's token, and what the server says that it is for. */
export function useLink<Preview>(previewQuery: (token: string) => DefineQueryOptions<Preview>) {
  const route = useRoute();
  const page = route.path;
  const token = useLinkToken();
  // Opening a second link in the same tab changes only the fragment.
  const preview = useApiQuery(() => (route.path === page ? previewQuery(token.value) : undefined));
  return { token, preview };
}
