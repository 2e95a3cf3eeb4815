import type { Field } from '../form/definition';
import type { Parsed } from '../form/parsed';
import { orderProblems, problemAt, type DefinitionProblem } from '../form/problems';
import { folded } from '../form/text';
import type { Comparison, FieldTypeCore, FieldTypeDetails } from './field-type';
import { CONTAINING_OPERATORS } from './shared/comparing';
import { displayOptions, optionFinder, optionsOf, readOption } from './shared/options';
import { readTexts } from './shared/reading';

function parseChoices(field: Field, texts: string[]): Parsed<string[]> {
  const find = optionFinder(field);
  const ticked = new Set(texts.flatMap((text) => find(text) ?? text.split(',').map(find)));
  if (ticked.has(undefined)) return { problem: 'invalidChoice' };
  const { options = [], min = 0, max = Infinity } = field;
  if (ticked.size < min) return { problem: 'tooFewChoices', values: { min } };
  if (ticked.size > max) return { problem: 'tooManyChoices', values: { max } };
  return { value: options.map(({ value }) => value).filter((value) => ticked.has(value)) };
}

const compare: Comparison = (given, operator, wanted) =>
  given.is(folded(wanted)) && (operator === 'contains' || (operator === 'is' && given.count === 1));

function problems(field: Field): DefinitionProblem[] {
  const { min = 0, max = 1, options = [], other } = field;
  const count = options.length + (other ? 1 : 0);
  if (!Number.isInteger(min) || min < 0 || min > count) {
    return problemAt('min', `Use a whole number from 0 to ${count}, the number of options.`);
  }
  if (!Number.isInteger(max) || max < 1) return problemAt('max', 'Use a whole number, 1 or more.');
  return orderProblems(field);
}

export const core: FieldTypeCore = {
  kind: 'choices',
  read: (raw, field) => readTexts(raw, (texts) => parseChoices(field, texts)),
  readRuleValue: readOption,
  compare,
};

export const details: FieldTypeDetails = {
  settings: [
    'required',
    'description',
    'options',
    'min',
    'max',
    'defaultValue',
    'prefill',
    'points',
    'other',
    'otherLabel',
    'halfWidth',
  ],
  problems,
  operators: CONTAINING_OPERATORS,
  choices: optionsOf,
  display: displayOptions,
  sample: ({ options = [], min = 0, max = Infinity }) => [
    ...options.slice(0, Math.min(Math.max(2, min), max)).map(({ value }) => value),
    ...(min > options.length ? ['Sample answer'] : []),
  ],
  html: () => ({ control: 'checkboxes' }),
  settlePosted: null,
};
