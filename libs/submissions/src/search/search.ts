import { byDialect, joined, sql, type Sql } from '@waybill/database';
import { cleanText, filesIn, formatAnswer, plainLetters, type ChoiceOption } from '@waybill/domain';
import type { EverPublished } from '../responses/form-history';
import type { StoredSubmission } from '../responses/stored-submission';
import { readableIn, readingsOf, type SearchReading } from './search-readings';
import type { Findable } from './terms';

const MOST_PATTERNS = 8;

/** `place` counts plain letters. */
type Located = Part & { place: number };

export interface Search {
  matches(submission: StoredSubmission): boolean;
  /** A condition on `revisions` that holds for every match, and spares most other rows the trip to Node. */
  prefilter: Sql | null;
  /** For the index, longest first. For each word, a match has one of these texts or values. */
  words: Findable[];
  /** Where a match has the longest of the words. */
  locate(submission: StoredSubmission): Located | undefined;
}

interface Word {
  text: string;
  /** Of the runs of words that this one is in. */
  readings: SearchReading[];
}

/** One of the texts that a search looks through. An answer's has its `key`. */
export interface Part {
  label: string;
  key?: string;
  text: string;
}

export function searchedParts({ row, answers, utm, respondent, fields }: StoredSubmission): Part[] {
  const parts: Part[] = [];
  for (const [key, answer] of Object.entries(answers)) {
    const files = filesIn(answer);
    if (files.length > 0) parts.push(...files.map(({ name }) => ({ label: key, key, text: name })));
    else if (typeof answer !== 'boolean')
      parts.push({ label: key, key, text: formatAnswer(fields.get(key), answer) });
  }
  if (respondent) {
    const { id, email = '', name = '', traits = {} } = respondent;
    for (const text of [id, email, name, ...Object.values(traits)])
      parts.push({ label: 'Respondent', text: String(text) });
  }
  for (const [label, text] of Object.entries(utm)) parts.push({ label, text });
  if (row.outcome) parts.push({ label: 'Outcome', text: row.outcome });
  return parts;
}

function searchedText(submission: StoredSubmission): string {
  return plainLetters(
    searchedParts(submission)
      .map(({ text }) => text)
      .join('\n'),
  );
}

/** They match only whole, as a short word is part of many. The page is left out, since most responses share it. */
function visitIds({ attribution }: StoredSubmission): string[] {
  const ids = [...Object.values(attribution?.clickIds ?? {}), attribution?.hubspotutk];
  return ids.flatMap((id) => id?.toLowerCase() ?? []);
}

function keyOfAnswer({ answers, fields }: StoredSubmission, readings: SearchReading[]): string | undefined {
  return Object.entries(answers).find(([key, answer]) => {
    const field = fields.get(key);
    return field !== undefined && readings.some((reading) => reading.matches(field, answer));
  })?.[0];
}

/** For the index: all that `Search.matches` looks at. */
export function findableBy(submission: StoredSubmission): Findable {
  const read = Object.entries(submission.answers).flatMap(([key, answer]) => {
    const field = submission.fields.get(key);
    return field ? readableIn(field, answer) : [];
  });
  return together({ texts: [searchedText(submission)], values: visitIds(submission) }, read);
}

function together(first: Findable, others: Findable[]): Findable {
  const all = [first, ...others];
  return {
    texts: [...new Set(all.flatMap(({ texts }) => texts))],
    values: [...new Set(all.flatMap(({ values }) => values))],
  };
}

function locate(submission: StoredSubmission, words: Word[]): Located | undefined {
  const parts = searchedParts(submission);
  for (const word of words) {
    for (const part of parts) {
      const place = plainLetters(part.text).indexOf(word.text);
      if (place >= 0) return { ...part, place };
    }
    const key = keyOfAnswer(submission, word.readings);
    const read = key === undefined ? undefined : parts.find((part) => part.key === key);
    if (read) return { ...read, place: 0 };
    if (visitIds(submission).includes(word.text)) return { label: 'Visit ID', text: word.text, place: 0 };
  }
  return undefined;
}

/** How the word may be spelt in stored text: as itself, as JSON, as an option that it names, or as it was read. */
function storedSpellings({ text, readings }: Word, options: ChoiceOption[]): string[] {
  const values = options
    .filter(({ label, value }) => plainLetters(label).includes(text) && !plainLetters(value).includes(text))
    .map(({ value }) => JSON.stringify(value).toLowerCase());
  const asJson = JSON.stringify(text).slice(1, -1);
  const read = readings.map(({ stored }) => stored).filter((stored) => !stored.includes(asJson));
  return [...new Set([text, asJson, ...values, ...read])];
}

function containing(text: string): string {
  return `%${text.replace(/[\\%_]/g, '\\$&')}%`;
}

/** The databases agree on case only within ASCII, so a row with any other character always passes. */
function prefilterFor(patterns: string[]): Sql {
  const stored = sql`(answers || utm || coalesce(outcome, '') || coalesce(respondent, '') || coalesce(attribution, ''))`;
  const lowered = byDialect({ postgres: () => sql`lower(${stored} collate "C")`, sqlite: () => stored });
  const likes = patterns.map((pattern) => sql`${lowered} like ${pattern} escape '\\'`);
  return sql`(${joined(likes, ' or ')} or length(${stored}) < octet_length(${stored}))`;
}

/**
 * Every word must be part of an answer, a UTM value, the outcome or the respondent, or of what was typed to give an
 * answer, or be a click ID or HubSpot's cookie. Null when nothing was typed.
 */
export function searchFor(
  typed: string,
  { options, languages }: Pick<EverPublished, 'options' | 'languages'>,
): Search | null {
  const typedWords = cleanText(typed)
    .split(/\s+/)
    .filter((word) => plainLetters(word).trim());
  if (typedWords.length === 0) return null;
  const readings = readingsOf(typedWords, languages);
  const words = typedWords
    .map((word, place) => ({
      text: plainLetters(word).trim(),
      readings: readings.filter(({ start, end }) => start <= place && place < end),
    }))
    .sort((a, b) => b.text.length - a.text.length);

  const spellings = words
    .map((word) => storedSpellings(word, options))
    .find(({ length }) => length <= MOST_PATTERNS);
  return {
    prefilter: spellings ? prefilterFor(spellings.map(containing)) : null,
    words: words.map(({ text, readings: own }) =>
      together(
        { texts: [text], values: [text] },
        own.map(({ needs }) => needs),
      ),
    ),
    locate: (submission) => locate(submission, words),
    matches(submission) {
      const text = searchedText(submission);
      return words.every(
        (word) =>
          text.includes(word.text) ||
          visitIds(submission).includes(word.text) ||
          keyOfAnswer(submission, word.readings) !== undefined,
      );
    },
  };
}
