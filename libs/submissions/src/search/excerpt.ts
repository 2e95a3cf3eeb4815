import type { SearchHit } from '@waybill/contracts';
import { answerOf, excerpt, formatAnswer, plainLabel, plainLetters } from '@waybill/domain';
import type { StoredSubmission } from '../responses/stored-submission';
import { searchedParts, type Search } from './search';

const LENGTH = 140;
const TITLE_LENGTH = 60;
/** What is shown before a word that lies deep in its answer, at least and at most twice. */
const LEAD = 24;

/** Plain letters are not as many as the typed ones, so the place is found by counting both. */
function fromShortlyBefore(text: string, plainPlace: number): string {
  let start = 0;
  for (let passed = 0; start < text.length; start += LEAD) {
    passed += plainLetters(text.slice(start, start + LEAD)).length;
    if (passed > plainPlace) break;
  }
  if (start <= LEAD || text.length <= LENGTH) return text;
  // Not in the middle of a word, or of an emoji.
  return `…${text.slice(start - LEAD).replace(new RegExp(`^(?:\\S{0,${LEAD - 1}}\\s|\\p{Cs})`, 'u'), '')}`;
}

const inOneLine = (text: string, length: number) => excerpt(text, length).replace(/\s+/g, ' ');

/** The first written answer, which mostly says who it is from. */
export function titleOf({ answers, fields }: StoredSubmission): string | null {
  for (const key of [...fields.keys(), ...Object.keys(answers)]) {
    const answer = answerOf(answers, key);
    if (typeof answer === 'string') return inOneLine(formatAnswer(fields.get(key), answer), TITLE_LENGTH);
  }
  return null;
}

/** Where the longest word is. Without a search, it is the start of the response. */
export function excerptOf(submission: StoredSubmission, search: Search | null): SearchHit['excerpt'] {
  const parts = searchedParts(submission);
  const { label, key, text, place } = search?.locate(submission) ?? { ...parts[0], place: 0 };
  const question = key === undefined ? undefined : submission.fields.get(key)?.label;
  return {
    label: inOneLine((question && plainLabel(question)) || (label ?? ''), TITLE_LENGTH),
    text: inOneLine(fromShortlyBefore(text ?? '', place), LENGTH),
  };
}
