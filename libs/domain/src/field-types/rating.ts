import type { Field } from '../form/definition';
import { problemAt, type DefinitionProblem } from '../form/problems';
import type { FieldTypeCore, FieldTypeDetails, InputReader } from './field-type';
import { ORDERING_OPERATORS } from './shared/comparing';
import { displayAsStored } from './shared/display';
import { readAnyNumber, readNumber, withinBounds } from './shared/numbers';
import { ratingScale } from './shared/rating-scale';
import { ratingValues } from './shared/rating-values';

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
  read,
  readRuleValue: readAnyNumber,
};

export const details: FieldTypeDetails = {
  settings: [
    'required',
    'description',
    'min',
    'max',
    'defaultValue',
    'prefill',
    'points',
    'ranges',
    'minLabel',
    'maxLabel',
  ],
  problems,
  operators: ORDERING_OPERATORS,
  choices: (field) => ratingValues(field).map((value) => ({ value, label: value })),
  display: displayAsStored,
  sample: (field) => ratingScale(field).max,
  html: (field) => ({ control: 'input', attributes: { type: 'number', ...ratingScale(field) } }),
  settlePosted: null,
};
