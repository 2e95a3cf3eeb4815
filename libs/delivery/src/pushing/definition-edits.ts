// Whether a file keeps the edits that were made to a definition. Where that is in doubt, it does not.
import { isDeepStrictEqual } from 'node:util';
import type { FormDefinition } from '@waybill/domain';
import { agree, differing, membersOf, overwritten, type Members } from './members';

const LAYOUT = 'layout';

/** A draft may use a key twice. */
function byName<Item>(items: Item[], nameOf: (item: Item) => string): Record<string, Item> {
  const named = new Map<string, Item>();
  items.forEach((item, place) => named.set(named.has(nameOf(item)) ? `#${place}` : nameOf(item), item));
  return Object.fromEntries(named);
}

/** Questions go by their keys and outcomes by their ids, so that adding one moves no other. */
function partsOf(definition: FormDefinition | null): Members {
  if (!definition) return new Map();
  const { steps, outcomes = [], ...rest } = definition;
  const parts = membersOf({
    ...rest,
    steps: { ...steps.map(({ fields, ...step }) => step) },
    fields: byName(
      steps.flatMap(({ fields }) => fields),
      ({ key }) => key,
    ),
    outcomes: byName(outcomes, ({ id }) => id),
    [LAYOUT]: [
      ...steps.map(({ fields }) => fields.map(({ key }) => `field ${key}`)),
      outcomes.map(({ id }) => `outcome ${id}`),
    ],
  });
  for (const [path, value] of parts) {
    const isOff = value === false && !path.endsWith('.prefill');
    if (isOff || value === '' || isDeepStrictEqual(value, [])) parts.delete(path);
  }
  return parts;
}

/** Whether what both have is in the same steps and order. */
function isLaidOutAlike(one: Members, other: Members): boolean {
  const layoutOf = (parts: Members) => (parts.get(LAYOUT) ?? []) as string[][];
  const shared = (own: Members, theirs: Members) => {
    const names = new Set(layoutOf(theirs).flat());
    return layoutOf(own)
      .map((group) => group.filter((name) => names.has(name)))
      .filter((group) => group.length > 0);
  };
  return isDeepStrictEqual(shared(one, other), shared(other, one));
}

export interface Definitions {
  /** What the last push published. Null when there was none. */
  pushed: FormDefinition | null;
  live: FormDefinition | null;
  draft: FormDefinition;
}

/** Which of the two holds an edit that the file would undo. */
export function undoneEdits(
  definitions: Definitions,
  wanted: FormDefinition,
): { draft: boolean; live: boolean } {
  const pushed = partsOf(definitions.pushed);
  const draft = partsOf(definitions.draft);
  const live = partsOf(definitions.live);
  const file = partsOf(wanted);
  const undone = (edited: Members) =>
    overwritten(pushed, edited, file).filter((path) => path !== LAYOUT || !isLaidOutAlike(edited, file));
  // A file that follows the draft's later edit of the same thing undoes nothing.
  const redrafted = new Set(differing(pushed, draft).filter((path) => !agree(live, draft, path)));
  const inDraft = undone(draft);
  return {
    draft: inDraft.some((path) => redrafted.has(path)),
    live: undone(live).some((path) => !redrafted.has(path)),
  };
}
