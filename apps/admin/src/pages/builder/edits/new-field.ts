import {
  hasOptions,
  hasSetting,
  takesAnswer,
  type Carrier,
  type Field,
  type FieldType,
} from '@waybill/domain';
import { FIELD_EDITORS } from '../../../field-types/registry';
import { STAND_IN_KEY, unused } from './keys';
import { newOption } from './options';

/** These mean the same in every type that has them. */
const SHARED_SETTINGS = [
  'points',
  'required',
  'prefill',
  'placeholder',
  'ranges',
  'minLength',
  'maxLength',
  'other',
  'otherLabel',
  'halfWidth',
] as const;

export function newField(type: FieldType, taken: ReadonlySet<string>): Field {
  const { initial } = FIELD_EDITORS[type];
  const key = initial && !taken.has(initial.key) ? initial.key : unused(STAND_IN_KEY, taken);
  return withType({ key, type, label: initial?.label ?? 'Untitled question' }, type);
}

/** Keeps what still means the same, so that no setting lives on out of sight. */
export function withType(old: Field & Carrier, type: FieldType): Field {
  const { key, label, description, showIf, hideIf, translated } = old;
  const field: Field & Carrier = { key, type, label, description, showIf, hideIf, translated };
  for (const setting of SHARED_SETTINGS) {
    if (hasSetting(field, setting)) Object.assign(field, { [setting]: old[setting] });
  }
  if (takesAnswer(field) && old.inputNames) field.inputNames = old.inputNames;
  if (hasOptions(field))
    field.options = old.options ?? ['Option 1', 'Option 2'].map((name) => newOption([], name));
  return field;
}
