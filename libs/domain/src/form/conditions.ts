import { Comparable } from './comparable';
import type { Answer, AnswerRule, Answers, Condition, Field, FormDefinition, Operator } from './definition';
import { answerFields, answerOf, isAnswered } from './fields';
import { parseAnswer } from './parse-answer';
import { folded } from './text';

export interface ConditionFacts {
  answers: Answers;
  score: number;
  /** The outcome's name in the definition that the condition is tested with. */
  outcome: string | null;
}

/**
 * Tests any number of conditions against one response. `definition` is the form version that the facts were
 * computed from. Its fields are indexed once, and each answer is prepared for comparing once.
 */
export function conditionTester(
  facts: ConditionFacts,
  definition: FormDefinition,
): (condition: Condition) => boolean {
  const fields = new Map(answerFields(definition).map((field) => [field.key, field]));
  const prepared = new Map<Answer, Comparable>();
  const comparable = (answer: Answer) => {
    const known = prepared.get(answer) ?? new Comparable(answer);
    prepared.set(answer, known);
    return known;
  };
  return function holds(condition): boolean {
    switch (condition.type) {
      case 'all':
        return condition.conditions.every(holds);
      case 'any':
        return condition.conditions.some(holds);
      case 'score':
        return compare(facts.score, condition.operator, condition.value);
      case 'outcome': {
        const outcome = definition.outcomes?.find(({ id }) => id === condition.value);
        return (outcome?.name === facts.outcome) === (condition.operator === 'is');
      }
      case 'answer': {
        const field = fields.get(condition.key);
        // A consent that was never ticked is a "no".
        const answer =
          answerOf(facts.answers, condition.key) ?? (field?.type === 'consent' ? false : undefined);
        return answerRuleHolds(condition, answer === undefined ? undefined : comparable(answer), field);
      }
    }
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

  const { answer } = given;
  if (operator === 'contains' && !Array.isArray(answer)) return given.contains(folded(value));
  const wanted = ruleValue(field, value) ?? value;
  if (Array.isArray(answer))
    return (
      given.is(folded(wanted)) && (operator === 'contains' || (operator === 'is' && answer.length === 1))
    );
  if (operator === 'is') return given.is(folded(wanted));
  return field?.type === 'date'
    ? compare(String(answer), operator, String(wanted))
    : compare(given.number, operator, Number(wanted));
}

/** A rule's value read as an answer to its field would be, or undefined when it could not be one. */
export function ruleValue(field: Field | undefined, value: AnswerRule['value']): AnswerRule['value'] {
  if (!field) return undefined;
  const type =
    field.type === 'multiple_choice' ? 'dropdown' : field.type === 'rating' ? 'number' : field.type;
  const parsed = parseAnswer({ ...field, type, min: undefined, max: undefined }, value);
  return parsed && 'value' in parsed && !Array.isArray(parsed.value) ? parsed.value : undefined;
}

function compare<Value extends number | string>(left: Value, operator: Operator, right: Value): boolean {
  if (operator === 'greater_than') return left > right;
  if (operator === 'at_least') return left >= right;
  if (operator === 'less_than') return left < right;
  if (operator === 'at_most') return left <= right;
  return (left === right) === (operator === 'is');
}
