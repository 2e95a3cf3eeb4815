/** How a language writes numbers and dates. */
export interface Notation {
  /** The decimal and thousands separators that go with the digits 0 to 9. */
  decimal: string;
  thousands?: string;
  /** What comes first in a date that ends with its year, where the language settles that. */
  dateStart?: 'day' | 'month';
  /** What the language's own calendar calls the year 2000. */
  year2000?: number;
  /** Each month's names, in lower case. */
  months: string[][];
}

const MOST_REMEMBERED = 100;
const remembered = new Map<string, Notation>();

/** Without a language, or with one that `Intl` does not know, only a dot's meaning is settled. */
export function notationOf(language = ''): Notation {
  const known = remembered.get(language);
  if (known) return known;
  const notation = isKnown(language) ? lookUp(language) : { decimal: '.', months: [] };
  if (remembered.size === MOST_REMEMBERED) remembered.clear();
  remembered.set(language, notation);
  return notation;
}

/** For any other tag, `Intl` would throw or fall back on the machine's own language. */
function isKnown(language: string): boolean {
  try {
    return Intl.NumberFormat.supportedLocalesOf(language).length > 0;
  } catch {
    return false;
  }
}

function lookUp(language: string): Notation {
  const parts = [
    ...new Intl.NumberFormat(language, { numberingSystem: 'latn' }).formatToParts(1234567.5),
    ...new Intl.DateTimeFormat(language, { year: 'numeric', numberingSystem: 'latn' }).formatToParts(
      Date.UTC(2000, 6),
    ),
  ];
  const written = (name: string) => parts.find(({ type }) => type === name)?.value;
  return {
    decimal: written('decimal') === ',' ? ',' : '.',
    thousands: written('group'),
    dateStart: dateStartOf(language),
    year2000: Number(written('year')),
    months: monthNames(language),
  };
}

function dateStartOf(language: string): Notation['dateStart'] {
  const first = new Intl.DateTimeFormat(language)
    .formatToParts(0)
    .find(({ type }) => type !== 'literal')?.type;
  // English without a country gets the American order, which most who write English do not use.
  return first === 'day' || (first === 'month' && new Intl.Locale(language).region) ? first : undefined;
}

function monthNames(language: string): string[][] {
  // Many languages decline a month's name when a day goes with it.
  const formats = (['long', 'short'] as const).flatMap((month) =>
    ([undefined, 'numeric'] as const).map(
      (day) => new Intl.DateTimeFormat(language, { month, day, calendar: 'gregory', timeZone: 'UTC' }),
    ),
  );
  return Array.from({ length: 12 }, (_, month) =>
    formats
      .flatMap((format) => format.formatToParts(Date.UTC(2000, month)))
      .filter(({ type }) => type === 'month')
      .map(({ value }) => value.toLowerCase()),
  );
}
