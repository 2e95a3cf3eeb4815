import { orderProblems } from '../../form/problems';
import type { FieldSetting, FieldTypeCore, FieldTypeDetails } from '../field-type';
import { EQUALITY_OPERATORS } from './comparing';
import { displayOptions, optionsOf, readOption } from './options';

/** For a question that is answered with one of its options. */
export const choiceCore: FieldTypeCore = {
  kind: 'choice',
  read: readOption,
};

/* @__NO_SIDE_EFFECTS__ */
export function choiceDetails(
  control: 'radios' | 'select',
  ...ownSettings: FieldSetting[]
): FieldTypeDetails {
  return {
    settings: [
      'required',
      'description',
      'options',
      'defaultValue',
      'prefill',
      'points',
      'other',
      'otherLabel',
      'halfWidth',
      ...ownSettings,
    ],
    problems: orderProblems,
    operators: EQUALITY_OPERATORS,
    choices: optionsOf,
    display: displayOptions,
    sample: (field) => optionsOf(field)[0]?.value,
    html: () => ({ control }),
    settlePosted: null,
  };
}
