// Intake stores `+44 (0)20 7946 0958` as `+442079460958`, so a search reads its words in the same way.
import { folded, hasOptions, parseAnswer, type Answer, type Field, type FieldType } from '@waybill/domain';

/** Every run of words is read, so a longer search is read only as a whole. */
const MOST_WORDS = 12;

/** An answer that a run of a search's words could have been stored as. */
export interface Reading {
  /** The run's first word, and the one after its last. */
  start: number;
  end: number;
  /** Lower-case text that the stored JSON of every match contains. */
  stored: string;
  matches(field: Field, answer: Answer): boolean;
}

type Meaning = Omit<Reading, 'start' | 'end'>;

const digitsOf = (phone: Answer) => String(phone).replace(/\D/g, '');
const asStored = (value: Answer) => JSON.stringify(folded(String(value))).slice(1, -1);

function wholeAnswer(value: Answer, ...types: FieldType[]): Meaning {
  return {
    stored: asStored(value),
    matches: ({ type }, answer) => types.includes(type) && folded(String(answer)) === folded(String(value)),
  };
}

/** Part of a number is enough, as it is of a word. */
function phoneNumber(value: Answer): Meaning {
  // A number that is stored with its country's code lacks the zero that is dialled at home.
  const number = String(value).replace(/^0(?=\d{8})/, '');
  const digits = digitsOf(number);
  return {
    stored: /\d+/.exec(number)?.[0] ?? '',
    matches: ({ type }, answer) => type === 'phone' && digitsOf(answer).includes(digits),
  };
}

/** A script or a plain post names an option by its value, which the grid does not show. */
function optionValue(text: string): Meaning {
  return {
    stored: asStored(text),
    matches: (field, answer) =>
      hasOptions(field) && [answer].flat().some((value) => folded(value) === folded(text)),
  };
}

const MEANINGS: [FieldType, (value: Answer) => Meaning][] = [
  ['phone', phoneNumber],
  ['number', (value) => wholeAnswer(value, 'number', 'rating')],
  ['date', (value) => wholeAnswer(value, 'date')],
  ['email', (value) => wholeAnswer(value, 'email')],
  ['url', (value) => wholeAnswer(value, 'url')],
];

function meaningsOf(text: string, languages: (string | undefined)[]): Meaning[] {
  const parsed = MEANINGS.flatMap(([type, meaning]) => {
    const results = languages.map((language) => parseAnswer({ key: type, label: '', type }, text, language));
    const values = results.flatMap((result) => (result && 'value' in result ? [result.value] : []));
    return [...new Set(values)].map(meaning);
  });
  return [...parsed, optionValue(text)];
}

export function readingsOf(words: string[], languages: (string | undefined)[]): Reading[] {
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
