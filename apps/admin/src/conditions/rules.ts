import {
  COMPARISONS,
  coreOf,
  detailsOf,
  hasOptions,
  type AnswerRule,
  type Condition,
  type Field,
  type FormDefinition,
  type Operator,
  type Rule,
  type ValueKind,
} from '@waybill/domain';
import { readNumber, writeNumber } from '../typed-text/readers';
import { setUnreadable, unreadableAt, type Unreadable } from '../typed-text/unreadable';
import { fieldName, takesValue } from './words';

/** What a condition may test where it stands. */
export interface Scope {
  definition: FormDefinition;
  fields: Field[];
  rules: Rule['type'][];
}

/** Something that a rule can test, with the rule that choosing it starts from. */
export interface Subject {
  value: string;
  label: string;
  rule: Rule;
}

export function subjectOf(rule: Rule): string {
  return rule.type === 'answer' ? `answer ${rule.key}` : rule.type;
}

/** The likeliest first: the outcome, the score, then the questions. */
export function subjectsIn({ definition, fields, rules }: Scope): Subject[] {
  const subject = (label: string, rule: Rule) => ({ value: subjectOf(rule), label, rule });
  const outcome = rules.includes('outcome') && definition.outcomes?.[0];
  return [
    ...(outcome ? [subject('Outcome', { type: 'outcome', operator: 'is', value: outcome.id })] : []),
    ...(rules.includes('score')
      ? [subject('Score', { type: 'score', operator: 'at_least', value: 10 })]
      : []),
    ...fields.map((field) => subject(fieldName(field), firstRule(field))),
  ];
}

/** Where only answers can be tested, the nearest question is the likeliest to be meant. */
export function newRule(scope: Scope): Rule | undefined {
  return subjectsIn(scope).at(scope.rules.includes('score') ? 0 : -1)?.rule;
}

const LIKELIEST_OPERATORS: Record<ValueKind, Operator> = {
  text: 'answered',
  number: 'at_least',
  date: 'answered',
  boolean: 'answered',
  choice: 'is',
  choices: 'contains',
  files: 'answered',
  none: 'answered',
};

function firstRule(field: Field): AnswerRule {
  const operator = LIKELIEST_OPERATORS[coreOf(field).kind];
  const rule: AnswerRule = { type: 'answer', key: field.key, operator };
  return takesValue(operator) ? withOperator(rule, operator, field) : rule;
}

/** A hidden value may be anything, so it is a number to a rule that asks whether it is more or less. */
export function comparesNumbers({ type, operator }: Rule, field?: Field): boolean {
  if (!field) return type === 'score';
  const { kind, hidden } = coreOf(field);
  const asksOrder = ['greater_than', 'at_least', 'less_than', 'at_most'].includes(operator);
  return kind === 'number' || (!!hidden && asksOrder);
}

export function withValue<Edited extends Rule>(
  rule: Edited,
  value: AnswerRule['value'],
  unreadable?: Unreadable,
): Edited {
  const changed = { ...rule, value };
  setUnreadable(changed, 'value', unreadable);
  return changed;
}

/** The text in the rule's box stays, and is read as the new comparison reads it. */
export function withOperator(rule: AnswerRule, operator: Operator, field?: Field): AnswerRule {
  const changed = { ...rule, operator };
  if (!takesValue(operator)) return withValue(changed, undefined);
  const shown = unreadableAt(rule, 'value')?.text ?? rule.value ?? firstValue(field);
  if (!comparesNumbers(changed, field)) return withValue(changed, shown);
  const text = typeof shown === 'number' ? writeNumber(shown) : String(shown ?? '');
  const reading = readNumber(text, { required: true });
  return 'problem' in reading
    ? withValue(changed, rule.value, { text, problem: reading.problem })
    : withValue(changed, reading.value);
}

function firstValue(field?: Field): AnswerRule['value'] {
  if (field && coreOf(field).kind === 'number') return field.min ?? 1;
  return field && hasOptions(field) ? field.options?.[0]?.value : undefined;
}

/** "Is ticked" and "is not ticked" say all there is to say of a box. */
function offeredOperators(field: Field): readonly Operator[] {
  return coreOf(field).kind === 'boolean' ? ['answered', 'not_answered'] : detailsOf(field).operators;
}

export function operatorsOf(rule: Rule, field?: Field): readonly Operator[] {
  if (rule.type === 'score') return COMPARISONS;
  if (rule.type === 'outcome') return ['is', 'is_not'];
  const offered = field ? offeredOperators(field) : [];
  return offered.includes(rule.operator) ? offered : [rule.operator, ...offered];
}

export function rulesIn(condition: Condition | null | undefined): Rule[] {
  if (!condition) return [];
  return 'conditions' in condition ? condition.conditions.flatMap(rulesIn) : [condition];
}
