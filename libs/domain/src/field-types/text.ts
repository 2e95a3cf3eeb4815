import { orderProblems } from '../form/problems';
import type { FieldTypeCore, FieldTypeDetails } from './field-type';
import { compareScalar, CONTAINING_OPERATORS } from './shared/comparing';
import { displayAsStored } from './shared/display';
import { BOX_SETTINGS, readFreeText } from './shared/reading';

export const core: FieldTypeCore = {
  kind: 'text',
  format: 'line',
  hidden: false,
  settings: BOX_SETTINGS,
  read: readFreeText,
  readRuleValue: readFreeText,
  compare: compareScalar,
};

export const details: FieldTypeDetails = {
  problems: orderProblems,
  operators: CONTAINING_OPERATORS,
  choices: null,
  display: displayAsStored,
  sample: () => 'Sample answer',
  html: () => ({ control: 'input', attributes: { type: 'text' } }),
  settlePosted: null,
};
