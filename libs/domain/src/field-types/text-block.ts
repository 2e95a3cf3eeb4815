import { orderProblems } from '../form/problems';
import type { FieldTypeCore, FieldTypeDetails } from './field-type';

export const core: FieldTypeCore = {
  kind: 'none',
  read: () => undefined,
};

export const details: FieldTypeDetails = {
  settings: ['description'],
  problems: orderProblems,
  operators: [],
  choices: null,
  display: () => [],
  sample: () => undefined,
  html: () => ({ control: 'paragraph' }),
  settlePosted: null,
};
