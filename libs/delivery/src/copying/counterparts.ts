// Which of a form's destinations already does the work of one that is to be copied there.
import { isDeepStrictEqual } from 'node:util';

export interface Likeness {
  id: string;
  /** Where it sends. Two that share a place would bring it each response twice. */
  places: string[];
  /** What it sends there, and when. */
  settings: unknown;
}

export interface Counterpart {
  id: string;
  isSame: boolean;
}

const sharePlace = (a: Likeness, b: Likeness) => a.places.some((place) => b.places.includes(place));

/**
 * By the id of each chosen destination that has one. A form may send to one place twice on purpose, under two
 * conditions say, so each of those present stands for only one sibling, and for its exact copy before any other.
 */
export function findCounterparts(
  siblings: Likeness[],
  chosenIds: string[],
  present: Likeness[],
): Map<string, Counterpart> {
  const free = new Set(present);
  const found = new Map<string, Counterpart>();
  const match = (source: Likeness, isSame: boolean) => {
    const counterpart = [...free].find(
      (each) => sharePlace(source, each) && (!isSame || isDeepStrictEqual(source.settings, each.settings)),
    );
    if (!counterpart) return;
    free.delete(counterpart);
    found.set(source.id, { id: counterpart.id, isSame });
  };
  for (const source of siblings) match(source, true);
  for (const source of siblings)
    if (chosenIds.includes(source.id) && !found.has(source.id)) match(source, false);
  return found;
}
