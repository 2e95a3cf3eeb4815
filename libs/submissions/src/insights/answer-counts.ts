// How a response's answers are counted, always by the version that was answered.
import type { QuestionSummary } from '@waybill/contracts';
import {
  answerFields,
  answerOf,
  asksForNumber,
  choicesOf,
  coreOf,
  hasOptions,
  ratingScale,
  type Answer,
  type Answers,
  type Field,
  type FormDefinition,
} from '@waybill/domain';
import { rangeStart } from './number-ranges';
import { ANSWERED, FRACTIONS, nameOf, OTHER, OUTCOMES, sumOf, type Details } from './tally';

/** Sums of larger numbers could overflow. */
const LARGEST_NUMBER = 1e100;

export interface Summarized {
  field: Field;
  type: QuestionSummary['type'];
  /** A question whose type or scale has changed is another subject, since its answers mean something else. */
  subject: string;
  values: ReadonlySet<string>;
}

function typeOf(field: Field): Summarized['type'] | undefined {
  if (hasOptions(field)) return 'choice';
  const { kind } = coreOf(field);
  if (kind === 'number') return asksForNumber(field) ? 'number' : 'rating';
  return kind === 'boolean' ? 'consent' : undefined;
}

function summarize(field: Field): Summarized[] {
  const type = typeOf(field);
  if (!type) return [];
  const { min, max } = ratingScale(field);
  const subject = `${type}${type === 'rating' ? ` ${min}-${max}` : ''}:${field.key}`;
  return [{ field, type, subject, values: new Set(choicesOf(field)?.map(({ value }) => value)) }];
}

const known = new WeakMap<FormDefinition, Summarized[]>();

/** The questions that have a summary, in the form's order. */
export function summarizedIn(definition: FormDefinition): Summarized[] {
  const questions = known.get(definition) ?? answerFields(definition).flatMap(summarize);
  known.set(definition, questions);
  return questions;
}

/** The names that an answer is counted under, unless it is a free number. */
export function namesOf({ type, values }: Summarized, answer: Answer | undefined): string[] {
  // A box that nobody touched sends nothing.
  if (type === 'consent') return [nameOf(answer === true)];
  const given = [answer].flat().filter((item) => typeof item === 'string' || typeof item === 'number');
  return [...new Set(given.map((item) => (values.has(String(item)) ? nameOf(item) : OTHER)))];
}

function countsOf(question: Summarized, answer: Answer | undefined): Record<string, number> {
  if (question.type !== 'number')
    return Object.fromEntries(namesOf(question, answer).map((name) => [name, 1]));
  if (typeof answer !== 'number' || Math.abs(answer) > LARGEST_NUMBER) return {};
  // Each range has a sum of its own, so a huge number that is deleted takes no small one's digits with it.
  const name = nameOf(rangeStart(answer));
  return { [name]: 1, [sumOf(name)]: answer, ...(!Number.isInteger(answer) && { [FRACTIONS]: 1 }) };
}

/** An import may bring any text as an outcome. */
function outcomeName({ outcomes = [] }: FormDefinition, outcome: string): string {
  return outcomes.some(({ name }) => name === outcome) ? nameOf(outcome) : OTHER;
}

export function answerCounts(definition: FormDefinition, answers: Answers, outcome: string | null): Details {
  const details: Details = {};
  for (const question of summarizedIn(definition)) {
    const counts = countsOf(question, answerOf(answers, question.field.key));
    if (Object.keys(counts).length > 0) details[question.subject] = { [ANSWERED]: 1, ...counts };
  }
  if (outcome) details[OUTCOMES] = { [outcomeName(definition, outcome)]: 1 };
  return details;
}
