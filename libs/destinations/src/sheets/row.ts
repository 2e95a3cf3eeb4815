import { respondentLabel, respondentPaths, respondentValue } from '@waybill/contracts';
import {
  answerCell,
  answerFields,
  answerOf,
  plainLabel,
  strayLabel,
  VISIT_DETAILS,
  visitValues,
  type Field,
} from '@waybill/domain';
import { responseLink } from '../admin-links';
import type { Payload } from '../kind';
import { shortened } from '../shortening';

/** In UTF-16 units. One longer cell fails a whole write. */
const LONGEST_CELL = 50_000;
const LONGEST_HEADING = 500;
const SHORTENED = '… [shortened; the whole answer is in Waybill]';

export type Value = string | number;

export interface Cell {
  /** Names the column for good, whatever its heading. */
  id: string;
  heading: string;
  value: Value;
  /** The answer's key, which a heading that someone typed may match as well. */
  key?: string;
  /** Named by the respondent's request rather than by the form, so it may be denied a column of its own. */
  stray?: boolean;
}

export const KEY_COLUMN = { id: 'key', heading: 'Delivery key' };
export const OVERFLOW_COLUMN = { id: 'overflow', heading: 'Other answers' };

export function fitted(value: Value): Value {
  return typeof value === 'number' ? value : shortened(value, LONGEST_CELL, SHORTENED);
}

function isScored({ points, ranges, options }: Field): boolean {
  return Boolean(points || ranges?.length || options?.some((option) => option.points));
}

/** None for an unsigned response, so a tab gets these columns only once it has a use for them. */
function respondentCells({ respondent }: Payload): Cell[] {
  if (!respondent) return [];
  return respondentPaths(Object.keys(respondent.traits ?? {})).map((path) => ({
    id: `respondent:${path}`,
    heading: respondentLabel(path),
    value: answerCell(undefined, respondentValue(respondent, path)),
    stray: path.startsWith('traits.'),
  }));
}

/** A response's cells, in the order that a new tab gets its columns. No two have the same heading. */
export function cellsOf(payload: Payload, publicUrl: string): Cell[] {
  const { definition, answers, submission } = payload;
  const fields = answerFields(definition);
  const declared = new Set(fields.map(({ key }) => key));
  const taken = new Set(
    ['Submitted (UTC)', 'Score', 'Outcome', 'Response link', KEY_COLUMN.heading, OVERFLOW_COLUMN.heading].map(
      (heading) => heading.toLowerCase(),
    ),
  );
  const free = (wanted: string, suffix: string): string => {
    let heading = wanted;
    while (taken.has(heading.toLowerCase())) heading = `${heading} (${suffix})`;
    taken.add(heading.toLowerCase());
    return heading;
  };
  const verified = respondentCells(payload).map((cell) => ({
    ...cell,
    heading: free(cell.heading, 'signed'),
  }));
  const named = (group: string, key: string, label: string, value: Value, stray = false): Cell => {
    const heading = free(shortened(label.replace(/\s+/g, ' ').trim() || key, LONGEST_HEADING), key);
    return { id: `${group}:${key}`, heading, value, key: stray ? label : key, stray };
  };
  const time = new Date(payload.submittedAt).toISOString().slice(0, 19).replace('T', ' ');
  const link = payload.test ? 'Test with sample answers' : responseLink(payload, publicUrl);

  return [
    { id: 'time', heading: 'Submitted (UTC)', value: time },
    ...verified,
    ...fields.map((field) =>
      named('answer', field.key, plainLabel(field.label), answerCell(field, answerOf(answers, field.key))),
    ),
    ...Object.entries(answers)
      .filter(([key]) => !declared.has(key))
      .map(([key, answer]) => named('answer', key, strayLabel(key), answerCell(undefined, answer), true)),
    ...(fields.some(isScored) ? [{ id: 'score', heading: 'Score', value: submission.score }] : []),
    ...(definition.outcomes?.length
      ? [{ id: 'outcome', heading: 'Outcome', value: submission.outcome ?? '' }]
      : []),
    ...Object.entries(payload.utm).map(([key, value]) => named('utm', key, strayLabel(key), value, true)),
    ...visitValues(payload, VISIT_DETAILS).map(({ key, label, value }) => ({
      id: `visit:${key}`,
      heading: free(label, 'recorded'),
      value,
    })),
    { id: 'link', heading: 'Response link', value: link },
    { ...KEY_COLUMN, value: payload.key },
  ];
}
