import { orderProblems } from '../../form/problems';
import type { FieldSetting, FieldTypeCore, FieldTypeDetails, InputReader, TextFormat } from '../field-type';
import { CONTAINING_OPERATORS } from './comparing';
import { displayAsStored } from './display';
import { BOX_SETTINGS } from './reading';

/** For a question whose answer is text that is typed into a box. */
export function textCore(format: TextFormat, read: InputReader<string>): FieldTypeCore {
  return {
    kind: 'text',
    format,
    read,
  };
}

/* @__NO_SIDE_EFFECTS__ */
export function textDetails(
  own: Pick<FieldTypeDetails, 'sample' | 'html'>,
  ...rules: FieldSetting[]
): FieldTypeDetails {
  return {
    settings: [...BOX_SETTINGS, ...rules],
    problems: orderProblems,
    operators: CONTAINING_OPERATORS,
    choices: null,
    display: displayAsStored,
    settlePosted: null,
    ...own,
  };
}
