// Intake stores `+44 (0)20 7946 0958` as `+442079460958`, so a search reads its words in the same way.
import {
  coreOf,
  folded,
  hasOptions,
  parseAnswer,
  scalarsIn,
  type Answer,
  type Field,
  type FieldType,
  type Scalar,
} from '@waybill/domain';
import type { Findable } from './terms';

/** Every run of words is read, so a longer search is read only as a whole. */
const MOST_WORDS = 12;

/** An answer that a run of a search's words could have been stored as. */
export interface SearchReading {
  /** The run's first word, and the one after its last. */
  start: number;
  end: number;
  /** Lower-case text that the stored JSON of every match contains. */
  stored: string;
  /** What `readableIn` gives for every match. */
  needs: Findable;
  matches(field: Field, answer: Answer): boolean;
}

type Meaning = Omit<SearchReading, 'start' | 'end'>;

const digitsOf = (phone: string) => phone.replace(/\D/g, '');
const asStored = (value: Scalar) => JSON.stringify(folded(value)).slice(1, -1);
const whole = (value: Scalar): Findable => ({ texts: [], values: [folded(value)] });

/** Whether fields of both types hold the same sort of value, as a number and a rating do. */
function holdAlike(one: Pick<Field, 'type'>, other: Pick<Field, 'type'>): boolean {
  return coreOf(one).kind === coreOf(other).kind && coreOf(one).format === coreOf(other).format;
}

function hasValue(answer: Answer, wanted: Scalar): boolean {
  return scalarsIn(answer).some((value) => folded(value) === folded(wanted));
}

function wholeAnswer(value: Scalar, readAs: Field): Meaning {
  return {
    stored: asStored(value),
    needs: whole(value),
    matches: (field, answer) => holdAlike(field, readAs) && hasValue(answer, value),
  };
}

/** Part of a number is enough, as it is of a word. */
function phoneNumber(value: Scalar, readAs: Field): Meaning {
  // A number that is stored with its country's code lacks the zero that is dialled at home.
  const number = String(value).replace(/^0(?=\d{8})/, '');
  const digits = digitsOf(number);
  return {
    stored: /\d+/.exec(number)?.[0] ?? '',
    needs: { texts: [digits], values: [] },
    matches: (field, answer) =>
      holdAlike(field, readAs) && typeof answer === 'string' && digitsOf(answer).includes(digits),
  };
}

/** A script or a plain post names an option by its value, which the grid does not show. */
function optionValue(text: string): Meaning {
  return {
    stored: asStored(text),
    needs: whole(text),
    matches: (field, answer) => hasOptions(field) && hasValue(answer, text),
  };
}

/** The words are read by each of these types, and then match the answers to every type that holds the same. */
const MEANINGS: [FieldType, (value: Scalar, readAs: Field) => Meaning][] = [
  ['phone', phoneNumber],
  ['number', wholeAnswer],
  ['date', wholeAnswer],
  ['email', wholeAnswer],
  ['url', wholeAnswer],
];

/** For the index: what a reading can match in this answer. */
export function readableIn(field: Field, answer: Answer): Findable {
  if (holdAlike(field, { type: 'phone' }))
    return { texts: typeof answer === 'string' ? [digitsOf(answer)] : [], values: [] };
  const isRead = hasOptions(field) || MEANINGS.some(([type]) => holdAlike(field, { type }));
  return { texts: [], values: isRead ? scalarsIn(answer).map(folded) : [] };
}

function meaningsOf(text: string, languages: (string | undefined)[]): Meaning[] {
  const parsed = MEANINGS.flatMap(([type, meaning]) => {
    const readAs = { key: type, label: '', type };
    const results = languages.map((language) => parseAnswer(readAs, text, language));
    const values = results.flatMap((result) => (result && 'value' in result ? scalarsIn(result.value) : []));
    return [...new Set(values)].map((value) => meaning(value, readAs));
  });
  return [...parsed, optionValue(text)];
}

export function readingsOf(words: string[], languages: (string | undefined)[]): SearchReading[] {
  const runs =
    words.length > MOST_WORDS
      ? [{ start: 0, end: words.length }]
      : words.flatMap((_, start) => words.slice(start).map((_, more) => ({ start, end: start + more + 1 })));
  return runs.flatMap((run) =>
    meaningsOf(words.slice(run.start, run.end).join(' '), languages).map((meaning) => ({
      ...run,
      ...meaning,
    })),
  );
}
