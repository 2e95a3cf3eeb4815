import type { InsightCounts } from '@waybill/contracts';

/** Counts by subject, such as a question, and then by name. No subject or name is a respondent's own text. */
export type Details = Record<string, Record<string, number>>;

export interface Tally extends InsightCounts {
  details: Details;
}

export const SEGMENTS = ['campaign', 'language', 'device'] as const;
export type Segment = Record<(typeof SEGMENTS)[number], string>;

/** What a response, or some visits, add to one day. */
export interface Entry extends Segment, Partial<Tally> {
  day: string;
}

/** The subjects that are no questions. */
export const STEPS = 'steps';
export const OUTCOMES = 'outcomes';
export const DESTINATIONS = 'destinations';

export const ANSWERED = 'answered';
export const FRACTIONS = 'fractions';
export const OTHER = 'other';
/** The sign keeps a value apart from the names above, and from `__proto__`. */
export const nameOf = (value: string | number | boolean): string => `=${value}`;
/** The sum of the numbers that are counted under that name. */
export const sumOf = (name: string): string => `+${name}`;
/** Without a step, the starts on that version. */
export const stepName = (version: number, step?: number): string => `${version}/${step ?? ''}`;

const NOTHING: InsightCounts = {
  views: 0,
  starts: 0,
  responses: 0,
  completions: 0,
  visitCompletions: 0,
  booked: 0,
  delivered: 0,
};
const COUNTS = Object.keys(NOTHING) as (keyof InsightCounts)[];

export const emptyTally = (): Tally => ({ ...NOTHING, details: {} });

export function addTo(tally: Tally, added: Partial<Tally>, sign: 1 | -1 = 1): Tally {
  for (const count of COUNTS) tally[count] += sign * (added[count] ?? 0);
  for (const [subject, counts] of Object.entries(added.details ?? {})) {
    const own = (tally.details[subject] ??= {});
    for (const [name, count] of Object.entries(counts)) own[name] = (own[name] ?? 0) + sign * count;
  }
  return tally;
}

/** Leaves no trace of an erased answer: neither a zero, nor what rounding has left of a sum. */
export function withoutZeros(details: Details): Details {
  const subjects = Object.entries(details).flatMap(([subject, counts]) => {
    const kept = Object.entries(counts).filter(([name]) => counts[name.replace(/^\+/, '')]);
    return kept.length > 0 ? [[subject, Object.fromEntries(kept)] as const] : [];
  });
  return Object.fromEntries(subjects);
}

export function isEmpty(tally: Tally): boolean {
  return COUNTS.every((count) => tally[count] === 0) && Object.keys(tally.details).length === 0;
}
