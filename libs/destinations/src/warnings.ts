import type { Outcome } from './outcome';

export const answersWere = (count: number) => (count === 1 ? '1 answer was' : `${count} answers were`);

/** The outcome of a success, with those of the warnings that apply. */
export function deliveredWith(...warnings: (string | false | undefined)[]): Outcome & { type: 'delivered' } {
  return { type: 'delivered', warning: warnings.filter(Boolean).join(' ') || undefined };
}
