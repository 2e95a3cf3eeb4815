import type { ChoiceOption, Outcome } from '../form/definition';
import { quotedName, type Changes, type DefinitionChange } from './change';
import { identical } from './meaning';
import { movedAmong, Pairing } from './pairing';
import type { SettingChanges } from './settings';

/** So that one pasted list does not crowd out the rest of the form. */
const MOST_OPTION_CHANGES = 20;

interface ListWords<Item> {
  about: (item: Item, place: number) => Pick<DefinitionChange, 'subject' | 'part'>;
  /** What a new item is compared with, so that only what its name does not tell is listed. */
  bare: (item: Item) => object;
  except?: string[];
}

/** What came, went, moved or changed in a list whose order matters. */
export function* listChanges<Item extends object>(
  items: Pairing<Item>,
  settings: SettingChanges,
  { about, bare, except }: ListWords<Item>,
): Changes {
  for (const [place, item] of items.removed()) yield { kind: 'removed', ...about(item, place) };
  const moved = movedAmong(items.origins);
  for (const [place, item] of items.after.entries()) {
    const [from, earlier] = [items.origins[place], items.earlier(place)];
    if (from === undefined) yield { kind: 'added', ...about(item, place) };
    else if (moved.has(from))
      yield {
        kind: 'moved',
        ...about(item, place),
        before: `place ${from + 1}`,
        after: `place ${place + 1}`,
      };
    if (identical(earlier, item)) continue;
    const { subject, part } = about(item, place);
    yield* settings.between(earlier ?? bare(item), item, { subject, within: part, except });
  }
}

export function* optionChanges(
  subject: string,
  settings: SettingChanges,
  before: ChoiceOption[] = [],
  after: ChoiceOption[] = [],
): Changes {
  if (identical(before, after)) return;
  const options = new Pairing(before, after).by(({ value }) => value).by(({ label }) => label);
  const changes = listChanges(options, settings, {
    about: ({ label, value }) => ({ subject, part: `option ${quotedName(label || value)}` }),
    bare: ({ label, value }) => ({ label, value }),
  });
  let count = 0;
  for (const change of changes) {
    if (++count > MOST_OPTION_CHANGES)
      return yield { kind: 'more', subject, part: 'more changes to its options' };
    yield change;
  }
}

export function outcomeChanges(
  settings: SettingChanges,
  before: Outcome[] = [],
  after: Outcome[] = [],
): Changes {
  const outcomes = new Pairing(before, after).by(({ id }) => id).by(({ name }) => name);
  return listChanges(outcomes, settings, {
    about: ({ id, name }) => ({ subject: `Outcome ${quotedName(name || id)}` }),
    bare: ({ id, name }) => ({ id, name }),
  });
}
