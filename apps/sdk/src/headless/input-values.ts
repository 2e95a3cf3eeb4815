// Between a field's value and the inputs that show it.
import {
  coreOf,
  enteredWithOther,
  OTHER_VALUE,
  otherInputs,
  scalarsIn,
  takesOther,
  writeNumber,
  type Answer,
  type PublicField,
} from '@waybill/domain';
import { controlOf, textIn, UNREADABLE } from '@waybill/form-engine';

/** The text of a box or a select. */
export function textOf(field: PublicField, value: Answer | undefined, language?: string): string {
  if (typeof value === 'number') return writeNumber(value, language);
  // Any other text would wipe the part of the date that is entered.
  return value === UNREADABLE && coreOf(field).kind === 'date' ? '' : scalarsIn(value).join();
}

export function chosenIn(value: Answer | undefined): string[] {
  return scalarsIn(value).map(String);
}

/** The value that choosing this one option gives. */
export function valueOfOption(field: PublicField, option: string): Answer {
  return coreOf(field).kind === 'number' ? Number(option) : option;
}

/** A value as the options of a field with "Other" show it, without the text. */
export function asListed(field: PublicField, value: Answer | undefined): Answer | undefined {
  const { chosen } = otherInputs(field, value);
  return value === undefined || coreOf(field).kind === 'choices' ? value && chosen : (chosen[0] ?? '');
}

/** What the options give, with the text that "Other" already has. */
export function withText(field: PublicField, given: Answer, text: string): Answer {
  const chosen = chosenIn(given);
  if (!chosen.includes(OTHER_VALUE)) return given;
  return enteredWithOther(field, {
    chosen: [...chosen.filter((each) => each !== OTHER_VALUE), OTHER_VALUE],
    text,
  });
}

/** What the inputs hold, unless they still show `value`. */
export function changedValue(
  field: PublicField,
  inputs: HTMLInputElement[],
  value: Answer | undefined,
  language?: string,
): Answer | undefined {
  if (takesOther(field)) {
    const changed = changedValue({ ...field, other: false }, inputs, asListed(field, value));
    return changed && withText(field, changed, otherInputs(field, value).text);
  }
  const [input] = inputs;
  const control = controlOf(field);
  if (!input || control === 'file') return undefined;
  if (control === 'checkbox') return input.checked === (value === true) ? undefined : input.checked;
  if (control === 'radios' || control === 'checkboxes') {
    const chosen = chosenIn(value);
    if (inputs.every((each) => each.checked === chosen.includes(each.value))) return undefined;
    const ticked = inputs.filter(({ checked }) => checked).map((each) => each.value);
    if (control === 'checkboxes') return ticked;
    return ticked[0] === undefined ? '' : valueOfOption(field, ticked[0]);
  }
  const text = textIn(input);
  const shown = typeof value === 'string' ? value : textOf(field, value, language);
  return text === shown ? undefined : text;
}
