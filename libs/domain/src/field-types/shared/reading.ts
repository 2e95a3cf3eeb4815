import { ANSWER_LENGTH } from '../../form/limits';
import type { Parsed } from '../../form/parsed';
import { cleanText, isLongerThan, isScalar, itemsIn } from '../../form/text';
import type { FieldSetting, InputReader } from '../field-type';

/** The settings of a question that is answered in a box. */
export const BOX_SETTINGS: readonly FieldSetting[] = [
  'required',
  'description',
  'placeholder',
  'autocomplete',
  'defaultValue',
  'prefill',
  'points',
  'halfWidth',
];

/** Hands `parse` the clean texts that are not blank, if there are any. Anything nested is refused. */
export function readTexts<Value>(
  raw: unknown,
  parse: (texts: string[], last: string) => Parsed<Value>,
): Parsed<Value> | undefined {
  // A plain HTML form repeats names, so any answer may arrive as a list.
  const items = itemsIn(raw).filter((item) => item !== undefined && item !== null);
  if (!items.every(isScalar)) return { problem: 'invalid' };
  const texts = items.map((item) => cleanText(String(item)).trim()).filter(Boolean);
  const last = texts.at(-1);
  return last === undefined ? undefined : parse(texts, last);
}

/** Reads one text, however often it is repeated. Past `longest` it is not examined, so no pattern can be made slow. */
export function readOneText<Value>(
  raw: unknown,
  longest: number,
  parse: (text: string) => Parsed<Value>,
): Parsed<Value> | undefined {
  return readTexts(raw, (texts, last) => {
    if (texts.some((text) => text !== last)) return { problem: 'invalid' };
    return isLongerThan(last, longest) ? { problem: 'tooLong', values: { max: longest } } : parse(last);
  });
}

export const readFreeText: InputReader<string> = (raw) =>
  readOneText(raw, ANSWER_LENGTH, (value) => ({ value }));
