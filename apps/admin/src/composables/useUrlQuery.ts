import { computed, type WritableComputedRef } from 'vue';
import { useRoute, useRouter, type RouteLocationRaw } from 'vue-router';

/** The URL's query, where filters, tabs and open drawers are kept. */
export function useUrlQuery() {
  const route = useRoute();
  const router = useRouter();

  /** This page with some parameters changed; undefined or blank removes one. */
  function linkTo(changes: Record<string, string | undefined>): RouteLocationRaw {
    const query = Object.entries({ ...route.query, ...changes }).filter(([, value]) => value);
    return { query: Object.fromEntries(query) };
  }

  /** One parameter, blank when absent. Setting it also removes those named in `resets`. */
  function param(name: string, resets: string[] = []): WritableComputedRef<string> {
    const cleared = Object.fromEntries(resets.map((other) => [other, undefined]));
    return computed({
      get: () => [route.query[name]].flat()[0] ?? '',
      set: (value) => void router.push(linkTo({ ...cleared, [name]: value })),
    });
  }

  return { linkTo, param };
}
