import { orderProblems } from '../form/problems';
import type { FieldTypeCore, FieldTypeDetails } from './field-type';
import { compareScalar, EQUALITY_OPERATORS } from './shared/comparing';
import { displayOptions, firstOption, optionsOf, readOption } from './shared/options';

export const core: FieldTypeCore = {
  kind: 'choice',
  hidden: false,
  settings: ['required', 'description', 'options', 'defaultValue', 'prefill', 'points'],
  read: readOption,
  readRuleValue: readOption,
  compare: compareScalar,
};

export const details: FieldTypeDetails = {
  problems: orderProblems,
  operators: EQUALITY_OPERATORS,
  choices: optionsOf,
  display: displayOptions,
  sample: firstOption,
  html: () => ({ control: 'radios' }),
  settlePosted: null,
};
