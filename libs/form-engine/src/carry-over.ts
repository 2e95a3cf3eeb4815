// The part of the engine that loads when saved answers meet another version of their form.
import { answerOf, coreOf } from '@waybill/domain';
import type { Question } from './progress-store';

/** A field has no lasting id, so these tell which question of a new version is which, surest first. */
const LIKENESSES: ((question: Question) => string | undefined)[] = [
  ({ key, type, label }) => `${key} ${type} ${label}`,
  ({ type, label }) => `${type} ${label}`,
  (question) => {
    if (isBoundToLabel(question)) return undefined;
    // No other type's control could show a list of files.
    return coreOf(question).kind === 'files' ? `${question.key} ${question.type}` : question.key;
  },
  (question) => {
    const { format } = coreOf(question);
    return format === 'email' || format === 'phone' ? format : undefined;
  },
];

/** A box is ticked for the words that were shown beside it. */
function isBoundToLabel(question: Question): boolean {
  return coreOf(question).kind === 'boolean';
}

/** Answers to one version's questions, under the keys that another version gives those questions. */
export function carriedOver<Value>(
  answers: Record<string, Value>,
  before: Question[],
  after: Question[],
): Record<string, Value> {
  const [oldOnes, newOnes] = [new Set(before), new Set(after)];
  const known = new Set(before.map(({ key }) => key));
  const carried = Object.fromEntries(Object.entries(answers).filter(([key]) => !known.has(key)));
  const pair = (old: Question, match: Question) => {
    oldOnes.delete(old);
    newOnes.delete(match);
    const answer = answerOf(answers, old.key);
    if (answer !== undefined) carried[match.key] = answer;
  };
  for (const likeness of LIKENESSES) {
    const candidates = unmistakable(newOnes, likeness);
    for (const [name, old] of unmistakable(oldOnes, likeness)) {
      const match = candidates.get(name);
      if (old && match) pair(old, match);
    }
  }
  for (const old of oldOnes) {
    const [match, another] = [...newOnes].filter((question) => isReworded(old, question));
    if (match && !another) pair(old, match);
  }
  return carried;
}

/** As "Company" becomes "Company name", along with its key. */
function isReworded(old: Question, { type, label }: Question): boolean {
  const [was, now] = [`${old.label.toLowerCase()} `, `${label.toLowerCase()} `];
  return type === old.type && !isBoundToLabel(old) && (now.startsWith(was) || was.startsWith(now));
}

/** The questions by likeness. A likeness that several share names none of them. */
function unmistakable(
  questions: Set<Question>,
  likeness: (typeof LIKENESSES)[number],
): Map<string, Question | undefined> {
  const found = new Map<string, Question | undefined>();
  for (const question of questions) {
    const name = likeness(question);
    if (name) found.set(name, found.has(name) ? undefined : question);
  }
  return found;
}
