import { coreOf } from '../field-types';
import { compareScalar } from '../field-types/shared/comparing';
import { Comparable } from './comparable';
import type {
  Answer,
  AnswerRule,
  Answers,
  Condition,
  Field,
  FormDefinition,
  Operator,
  OutcomeRule,
  ScoreRule,
} from './definition';
import { answerFields, answerOf, isAnswered } from './fields';
import type { OTHER_VALUE } from './other-choice';
import { isScalar, itemsIn, type Scalar } from './text';

export type Tester = (condition: Condition) => boolean;

/**
 * Tests any number of conditions against one response. Its fields are indexed once, and each answer is prepared for
 * comparing once. A browser knows of no score and no outcome, and so gives no `resultHolds`.
 */
export function answerTester(
  answers: Answers,
  definition: FormDefinition,
  Prepared = Comparable,
  resultHolds?: (rule: ScoreRule | OutcomeRule) => boolean,
): Tester {
  const fields = new Map(answerFields(definition).map((field) => [field.key, field]));
  const prepared = new Map<Answer, Comparable>();
  const comparable = (answer: Answer) => {
    const known = prepared.get(answer) ?? new Prepared(answer);
    prepared.set(answer, known);
    return known;
  };
  return function holds(condition): boolean {
    if ('conditions' in condition)
      return condition.conditions[condition.type === 'all' ? 'every' : 'some'](holds);
    if (condition.type !== 'answer') return resultHolds?.(condition) ?? false;
    const field = fields.get(condition.key);
    // A box that was never ticked is a "no".
    const answer =
      answerOf(answers, condition.key) ?? (field && coreOf(field).kind === 'boolean' ? false : undefined);
    return answerRuleHolds(condition, answer === undefined ? undefined : comparable(answer), field);
  };
}

const OPPOSITES: Partial<Record<Operator, Operator>> = {
  is_not: 'is',
  not_contains: 'contains',
  not_answered: 'answered',
};

function answerRuleHolds(rule: AnswerRule, given: Comparable | undefined, field: Field | undefined): boolean {
  const { operator, value = '' } = rule;
  const opposite = OPPOSITES[operator];
  if (opposite) return !answerRuleHolds({ ...rule, operator: opposite }, given, field);
  if (operator === 'answered') return isAnswered(given?.answer);
  if (!given) return false;

  // What is typed for "Other" comes last, and is none of the options. Importing its name would load its module.
  const namesOther = value === ('_other' satisfies typeof OTHER_VALUE);
  if (namesOther && field?.options?.every((option) => option.value !== itemsIn(given.answer).at(-1)))
    return operator === 'contains' || given.count === 1;
  const wanted = !field || searchesText(field, operator) ? value : (ruleValue(field, value) ?? value);
  // An answer that the form does not declare is text.
  return ((field && coreOf(field).compare) ?? compareScalar)(given, operator, wanted);
}

/** Whether the rule's value is part of a text, where otherwise it is a whole answer or option. */
export function searchesText(field: Field, operator: Operator): boolean {
  return operator.endsWith('contains') && coreOf(field).kind !== 'choices';
}

/** A rule's value read as an answer to its field would be, or undefined when it could not be one. */
export function ruleValue(field: Field, value: Scalar): Scalar | undefined {
  const { read, readRuleValue = read } = coreOf(field);
  const parsed = readRuleValue(value, field);
  return parsed && 'value' in parsed && isScalar(parsed.value) ? parsed.value : undefined;
}
