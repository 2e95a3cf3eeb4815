import { compareInOrder } from '../field-types/shared/comparing';
import { answerTester, type Tester } from './answer-conditions';
import type { Answers, FormDefinition } from './definition';
import { IndexedComparable } from './indexed-comparable';

export { ruleValue, searchesText } from './answer-conditions';

export interface ConditionFacts {
  answers: Answers;
  score: number;
  /** The outcome's name in the definition that the condition is tested with. */
  outcome: string | null;
}

/** Tests any number of conditions against one response. `definition` is the version that the facts come from. */
export function conditionTester(facts: ConditionFacts, definition: FormDefinition): Tester {
  return answerTester(facts.answers, definition, IndexedComparable, (rule) => {
    if (rule.type === 'score') return compareInOrder(facts.score, rule.operator, rule.value);
    const outcome = definition.outcomes?.find(({ id }) => id === rule.value);
    return (outcome?.name === facts.outcome) === (rule.operator === 'is');
  });
}
