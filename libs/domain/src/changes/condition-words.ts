import { coreOf, type ValueKind } from '../field-types';
import type { Condition, Field, FormDefinition, Operator } from '../form/definition';
import { answerFields } from '../form/fields';
import { testedOptions } from '../form/other-choice';
import { plainLabel } from '../form/rich-text';
import { quotedName } from './change';

const OPERATOR_WORDS: Record<Operator, string> = {
  is: 'is',
  is_not: 'is not',
  greater_than: 'is more than',
  at_least: 'is at least',
  less_than: 'is less than',
  at_most: 'is at most',
  contains: 'contains',
  not_contains: 'does not contain',
  answered: 'is answered',
  not_answered: 'is not answered',
};

/** Where the usual words would not fit. */
const WORDS_BY_KIND: Record<ValueKind, Partial<Record<Operator, string>>> = {
  text: {},
  number: {},
  date: {
    greater_than: 'is after',
    at_least: 'is on or after',
    less_than: 'is before',
    at_most: 'is on or before',
  },
  choice: {},
  choices: {
    contains: 'includes',
    not_contains: 'does not include',
    is: 'is only',
    is_not: 'is not only',
  },
  boolean: { answered: 'is ticked', not_answered: 'is not ticked' },
  files: {},
  none: {},
};

export function operatorWords(operator: Operator, field?: Field): string {
  return (field && WORDS_BY_KIND[coreOf(field).kind][operator]) ?? OPERATOR_WORDS[operator];
}

export function takesValue(operator: Operator): boolean {
  return operator !== 'answered' && operator !== 'not_answered';
}

/** A field's label, short enough for a sentence or a menu. */
export function fieldName({ label, key }: Field): string {
  const letters = [...(plainLabel(label).replace(/\s+/g, ' ').trim() || key)];
  return letters.length > 60 ? `${letters.slice(0, 59).join('')}…` : letters.join('');
}

/** Puts any number of a form's conditions into words. Each question is named, and its options indexed, once. */
export function conditionWriter(definition: FormDefinition): (condition: Condition) => string {
  const fields = new Map(answerFields(definition).map((field) => [field.key, field]));
  const known = new Map<string, { name: string; labels: Map<unknown, string> }>();
  const question = (key: string) => {
    const field = fields.get(key);
    const words = known.get(key) ?? {
      name: quotedName(field?.label || key),
      labels: new Map((field && testedOptions(field))?.map(({ value, label }) => [value, label])),
    };
    known.set(key, words);
    return words;
  };
  return function write(condition, isPart = false): string {
    switch (condition.type) {
      case 'all':
      case 'any': {
        const parts = condition.conditions.map((part) => write(part, true));
        const text = parts.join(condition.type === 'all' ? ' and ' : ' or ') || 'an empty group';
        return isPart ? `(${text})` : text;
      }
      case 'score':
        return `score ${operatorWords(condition.operator)} ${condition.value}`;
      case 'outcome': {
        const outcome = definition.outcomes?.find(({ id }) => id === condition.value);
        return `outcome ${operatorWords(condition.operator)} ${quotedName(outcome?.name ?? condition.value)}`;
      }
      case 'answer': {
        const { key, operator, value = '…' } = condition;
        const { name, labels } = question(key);
        const test = `${name} ${operatorWords(operator, fields.get(key))}`;
        return takesValue(operator) ? `${test} ${labels.get(value)?.slice(0, 100) || value}` : test;
      }
    }
  };
}
