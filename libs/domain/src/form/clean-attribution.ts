import type { Attribution } from './attribution';

/** What is stored of the attribution that a request gave. Undefined when nothing is. */
export function cleanAttribution(
  _given: Record<string, unknown> | null | undefined,
): Attribution | undefined {
  return undefined;
}
