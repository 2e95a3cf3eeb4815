import { OPERATORS } from '../form/definition';
import { orderProblems } from '../form/problems';
import type { FieldTypeCore, FieldTypeDetails } from './field-type';
import { displayAsStored } from './shared/display';
import { readFreeText } from './shared/reading';

export const core: FieldTypeCore = {
  kind: 'text',
  format: 'line',
  hidden: true,
  read: readFreeText,
};

export const details: FieldTypeDetails = {
  // Nobody can fill it in, so requiring it would only lose the lead.
  settings: ['defaultValue', 'prefill', 'points'],
  problems: orderProblems,
  // A link may put a number in it as well as text.
  operators: OPERATORS,
  choices: null,
  display: displayAsStored,
  sample: ({ defaultValue }) => defaultValue || 'sample',
  html: () => ({ control: 'hidden' }),
  settlePosted: null,
};
