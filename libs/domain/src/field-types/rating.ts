import type { Field } from '../form/definition';
import { problemAt, type DefinitionProblem } from '../form/problems';
import type { FieldTypeCore, FieldTypeDetails, InputReader } from './field-type';
import { compareScalar, ORDERING_OPERATORS } from './shared/comparing';
import { displayAsStored } from './shared/display';
import { readAnyNumber, readNumber, withinBounds } from './shared/numbers';

export function ratingScale({ min = 1, max = 5 }: Field): { min: number; max: number } {
  return { min, max };
}

export function ratingValues(field: Field): string[] {
  const { min, max } = ratingScale(field);
  // A draft may hold any bounds.
  return Array.from({ length: Math.min(max - min + 1, 11) }, (_, offset) => String(min + offset));
}

const read: InputReader<number> = (raw, field, language) =>
  readNumber(raw, language, (number) => {
    const scale = ratingScale(field);
    const parsed = withinBounds(number, scale);
    return 'value' in parsed && Number.isInteger(parsed.value)
      ? parsed
      : { problem: 'invalidRating', values: scale };
  });

function problems(field: Field): DefinitionProblem[] {
  const { min, max } = ratingScale(field);
  if (min !== 0 && min !== 1) return problemAt('min', 'A rating starts at 0 or 1.');
  return Number.isInteger(max) && max >= 2 && max <= 10
    ? []
    : problemAt('max', 'A rating ends between 2 and 10.');
}

export const core: FieldTypeCore = {
  kind: 'number',
  hidden: false,
  read,
  readRuleValue: readAnyNumber,
  compare: compareScalar,
};

export const details: FieldTypeDetails = {
  settings: ['required', 'description', 'min', 'max', 'defaultValue', 'prefill', 'points', 'ranges'],
  problems,
  operators: ORDERING_OPERATORS,
  choices: (field) => ratingValues(field).map((value) => ({ value, label: value })),
  display: displayAsStored,
  sample: (field) => ratingScale(field).max,
  html: (field) => ({ control: 'input', attributes: { type: 'number', ...ratingScale(field) } }),
  settlePosted: null,
};
