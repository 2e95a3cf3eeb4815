import { byDialect, joined, sql, type Sql } from '@waybill/database';
import { cleanText, filesIn, formatAnswer, plainLetters, type ChoiceOption } from '@waybill/domain';
import type { EverPublished } from './form-history';
import { readingsOf, type SearchReading } from './search-readings';
import type { StoredSubmission } from './stored-submission';

const MOST_PATTERNS = 8;

export interface Search {
  matches(submission: StoredSubmission): boolean;
  /** A condition on `revisions` that holds for every match, and spares most other rows the trip to Node. */
  prefilter: Sql | null;
}

interface Word {
  text: string;
  /** Of the runs of words that this one is in. */
  readings: SearchReading[];
}

function searchedText({ row, answers, utm, respondent, fields }: StoredSubmission): string {
  const texts = [row.outcome ?? '', ...Object.values(utm)];
  if (respondent) {
    const { id, email = '', name = '', traits = {} } = respondent;
    texts.push(id, email, name, ...Object.values(traits).map(String));
  }
  for (const [key, answer] of Object.entries(answers)) {
    const files = filesIn(answer);
    if (files.length > 0) texts.push(...files.map(({ name }) => name));
    else if (typeof answer !== 'boolean') texts.push(formatAnswer(fields.get(key), answer));
  }
  return plainLetters(texts.join('\n'));
}

/** Only whole, as a short word is part of many. The page is left out, since most responses share it. */
function hasVisitId({ attribution }: StoredSubmission, word: string): boolean {
  const ids = [...Object.values(attribution?.clickIds ?? {}), attribution?.hubspotutk];
  return ids.some((id) => id?.toLowerCase() === word);
}

function hasAnswer({ answers, fields }: StoredSubmission, reading: SearchReading): boolean {
  return Object.entries(answers).some(([key, answer]) => {
    const field = fields.get(key);
    return field !== undefined && reading.matches(field, answer);
  });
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
  const words = typedWords.map((word, place) => ({
    text: plainLetters(word).trim(),
    readings: readings.filter(({ start, end }) => start <= place && place < end),
  }));

  const spellings = words
    .toSorted((a, b) => b.text.length - a.text.length)
    .map((word) => storedSpellings(word, options))
    .find(({ length }) => length <= MOST_PATTERNS);
  return {
    prefilter: spellings ? prefilterFor(spellings.map(containing)) : null,
    matches(submission) {
      const text = searchedText(submission);
      return words.every(
        (word) =>
          text.includes(word.text) ||
          hasVisitId(submission, word.text) ||
          word.readings.some((reading) => hasAnswer(submission, reading)),
      );
    },
  };
}
