import {
  answerFields,
  fieldName,
  formatAnswer,
  operatorWords,
  takesValue,
  testedOptions,
  type AnswerRule,
  type Condition,
  type FormDefinition,
} from '@waybill/domain';
import { unreadableAt } from '../typed-text/unreadable';

export { fieldName, operatorWords, takesValue };

/** Completes "Only when …": `outcome is Qualified and “Team size” is at least 50`. */
export function conditionWords(condition: Condition, definition: FormDefinition): string {
  switch (condition.type) {
    case 'all':
    case 'any':
      return condition.conditions
        .map((part, _, parts) => {
          const bracketed = parts.length > 1 && 'conditions' in part && part.conditions.length > 1;
          return bracketed ? `(${conditionWords(part, definition)})` : conditionWords(part, definition);
        })
        .join(condition.type === 'all' ? ' and ' : ' or ');
    case 'score':
      return `score ${operatorWords(condition.operator)} ${unreadableAt(condition, 'value') ? '…' : condition.value}`;
    case 'outcome': {
      const outcome = definition.outcomes?.find(({ id }) => id === condition.value);
      return `outcome ${operatorWords(condition.operator)} ${outcome?.name ?? 'one that was removed'}`;
    }
    case 'answer':
      return answerRuleWords(condition, definition);
  }
}

function answerRuleWords(rule: AnswerRule, definition: FormDefinition): string {
  const { key, operator } = rule;
  const value = unreadableAt(rule, 'value') ? undefined : rule.value;
  const field = answerFields(definition).find((candidate) => candidate.key === key);
  const test = `${field ? `“${fieldName(field)}”` : `the removed question “${key}”`} ${operatorWords(operator, field)}`;
  const named = field && { ...field, options: testedOptions(field) };
  return takesValue(operator) ? `${test} ${formatAnswer(named, value) || '…'}` : test;
}
