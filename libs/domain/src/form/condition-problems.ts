import { detailsOf } from '../field-types';
import { ruleValue, searchesText } from './conditions';
import type { AnswerRule, Condition, Field, FormDefinition, Rule } from './definition';
import { answerFields } from './fields';
import { OTHER_VALUE, takesOther } from './other-choice';
import { problemAt, under, type DefinitionProblem } from './problems';
import { folded } from './text';

export interface ConditionScope {
  /** The fields it may test. */
  fields: Field[];
  /** The kinds of rule it may hold. */
  rules: Rule['type'][];
}

/** Without a scope, checks it as a destination's condition, which may test anything. */
export function conditionProblems(
  condition: Condition,
  definition: FormDefinition,
  scope: ConditionScope = { fields: answerFields(definition), rules: ['answer', 'score', 'outcome'] },
): DefinitionProblem[] {
  if ('conditions' in condition) {
    if (condition.conditions.length === 0)
      return problemAt('conditions', 'Add a rule, or remove this group.');
    return condition.conditions.flatMap((part, index) =>
      under(['conditions', index], conditionProblems(part, definition, scope)),
    );
  }
  if (!scope.rules.includes(condition.type)) {
    return problemAt('type', `The ${condition.type} is not known yet at this point.`);
  }
  if (condition.type === 'answer') return answerRuleProblems(condition, definition, scope);
  if (condition.type === 'outcome' && !definition.outcomes?.some(({ id }) => id === condition.value)) {
    return problemAt('value', `The form has no outcome with the id "${condition.value}".`);
  }
  return [];
}

function answerRuleProblems(
  rule: AnswerRule,
  definition: FormDefinition,
  scope: ConditionScope,
): DefinitionProblem[] {
  const { key, operator, value } = rule;
  const field = scope.fields.find((candidate) => candidate.key === key);
  if (!field) {
    return answerFields(definition).some((candidate) => candidate.key === key)
      ? problemAt('key', `"${key}" must come earlier in the form to be tested here.`)
      : problemAt('key', `The form has no question with the key "${key}".`);
  }
  if (!detailsOf(field).operators.includes(operator)) {
    return problemAt('operator', `"${operator}" does not apply to a ${field.type} field.`);
  }
  if (operator.endsWith('answered')) return [];
  if (value === undefined || folded(value) === '')
    return problemAt('value', 'Enter a value to compare with.');
  if (value === OTHER_VALUE && takesOther(field)) return [];
  return searchesText(field, operator) || ruleValue(field, value) !== undefined
    ? []
    : problemAt('value', `"${value}" is not a possible answer to "${key}".`);
}
