// Typeform's conditions as formulas.
import {
  cleanText,
  compareInOrder,
  conditionProblems,
  OTHER_VALUE,
  type AnswerRule,
  type Field,
  type Operator,
  type ScoreRule,
} from '@waybill/domain';
import {
  all,
  ALWAYS,
  among,
  answered,
  any,
  hasOneChoice,
  not,
  test,
  unanswered,
  type Formula,
} from './formula';
import type { Converted } from './questions';
import type { Term } from './source';
import type { Layout } from './stops';
import { LINE, nameOf } from './text';

/** Its message completes the sentence "It was left out, because…". */
export class Untranslatable extends Error {}

export interface Scope {
  layout: Layout;
  /** Whether a respondent can have answered it by now. */
  isPassed: (field: Field) => boolean;
  variable: (name: unknown, operator: ScoreRule['operator'], value: number) => Formula;
  note: (message: string) => void;
}

const OPERATORS = new Map<string, Operator>([
  ['is', 'is'],
  ['equal', 'is'],
  ['on', 'is'],
  ['contains', 'contains'],
  ['begins_with', 'contains'],
  ['ends_with', 'contains'],
  ['lower_than', 'less_than'],
  ['earlier_than', 'less_than'],
  ['lower_equal_than', 'at_most'],
  ['earlier_than_or_on', 'at_most'],
  ['greater_than', 'greater_than'],
  ['later_than', 'greater_than'],
  ['greater_equal_than', 'at_least'],
  ['later_than_or_on', 'at_least'],
  ['answered', 'answered'],
]);

const NEGATIONS = new Map([
  ['is_not', 'is'],
  ['not_equal', 'equal'],
  ['not_on', 'on'],
  ['not_contains', 'contains'],
]);

function numberIn({ type, value }: Term): number {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  if (type === 'constant' && typeof number === 'number' && Number.isFinite(number)) return number;
  throw new Untranslatable('it compares a number with something other than a fixed number');
}

function ruleAbout({ field, values }: Converted, operator: Operator, operand: Term): Formula {
  const { key, type } = field;
  let { value } = operand;
  if (operator === 'answered') return value === false ? not(answered(field)) : answered(field);
  if (operand.type !== 'constant' && operand.type !== 'choice')
    throw new Untranslatable('it compares an answer with another answer or a variable');
  if (type === 'rating') {
    const number = numberIn(operand);
    return among(field, (each) => compareInOrder(Number(each), operator, number));
  }
  if (type === 'consent' && value === true) return answered(field);
  if (field.options) {
    // A dropdown's conditions may hold the text of a choice.
    const [wanted, label] = [values.get(value), String(value).trim().toLowerCase()];
    if (operand.type === 'constant' && operator === 'contains' && hasOneChoice(field))
      return among(field, (each) => each !== OTHER_VALUE && each.toLowerCase().includes(label));
    const option = wanted ?? field.options.find((each) => each.label.toLowerCase() === label)?.value;
    if (option === undefined) throw new Untranslatable('it tests a choice that the question does not have');
    if (operator !== 'is' && operator !== 'contains') throw new Untranslatable('it tests choices by size');
    return hasOneChoice(field)
      ? among(field, (each) => each === option)
      : test({ type: 'answer', key, operator: 'contains', value: option });
  }
  if (type === 'number') value = numberIn(operand);
  else if (typeof value === 'string' || typeof value === 'number') value = cleanText(String(value)).trim();
  else throw new Untranslatable('Waybill cannot make its comparison');
  if (value === '' && operator === 'is') return not(answered(field));
  if (type === 'date') value = String(value).replace(/T.*/, '');
  const rule: AnswerRule = { type: 'answer', key, operator, value: value as string | number };
  // A hidden field may hold text, which is neither above nor below a number, so no rule says the opposite.
  const isOrdered = type === 'hidden' && operator !== 'is' && operator !== 'contains';
  if (
    isOrdered ||
    String(value).length > LINE ||
    conditionProblems(rule, { steps: [{ fields: [field] }] }).length > 0
  )
    throw new Untranslatable('Waybill cannot make its comparison');
  return test(rule);
}

function subjectOf({ type, value }: Term, { byRef, hidden }: Layout): Converted {
  const field = type === 'hidden' ? hidden.get(value) : undefined;
  if (field) return { field, values: new Map() };
  const question = type === 'field' && byRef.get(value)?.question;
  if (!question) throw new Untranslatable('it tests a question that is not in the form');
  if (question.untestable) throw new Untranslatable('it tests a question that became a text box');
  return question;
}

export function translate({ op = '', vars }: Term, scope: Scope): Formula {
  if (op === 'always') return ALWAYS;
  if (op === 'and' || op === 'or')
    return (op === 'and' ? all : any)(...vars.map((part) => translate(part, scope)));
  const positive = NEGATIONS.get(op);
  if (positive) return not(translate({ op: positive, vars }, scope));
  const operator = OPERATORS.get(op);
  const [subject, operand = { vars: [] }] = vars;
  if (!operator || !subject) throw new Untranslatable(`Waybill has no comparison “${nameOf({ ref: op })}”`);
  if (subject.type === 'variable') {
    if (operator === 'contains' || operator.endsWith('answered') || typeof operand.value !== 'number')
      throw new Untranslatable('it tests a variable that holds text');
    return scope.variable(subject.value, operator as ScoreRule['operator'], numberIn(operand));
  }
  const question = subjectOf(subject, scope.layout);
  const formula = ruleAbout(question, operator, operand);
  if (op.endsWith('_with'))
    scope.note('“Begins with” and “ends with” became “contains”, which more answers meet.');
  if (scope.isPassed(question.field)) return formula;
  return unanswered(formula, () => true);
}
