import { parseNumber, readAnswers, type Answer, type FieldType } from '@waybill/domain';
import { count } from '../format/numbers';

/** What the text in a box means, or why it cannot be read. A blank box may mean no value. */
export type ParsedText<Value> = { value: Value | undefined } | { problem: string };

/** Reads a setting as a respondent's answer would be read: `example.com` is an address. */
export function readAsAnswer(type: FieldType, text: string): Answer | undefined {
  const form = { steps: [{ fields: [{ key: 'typed', type, label: '' }] }] };
  return readAnswers(form, 'complete', { typed: text }).answers.typed;
}

export interface NumberLimits {
  min?: number;
  max?: number;
  whole?: boolean;
  required?: boolean;
}

export const POINTS: NumberLimits = { min: -1_000_000, max: 1_000_000 };

/** Whoever edits a form may not write numbers as its respondents do, so no language decides what `5.000` is. */
const THOUSANDS_OR_DECIMAL = /^([+-]?[1-9]\d{0,2})[.,](\d{3})$/;

export function readNumber(text: string, limits: NumberLimits = {}): ParsedText<number> {
  const { min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER, whole, required } = limits;
  const typed = text.normalize('NFKC').trim();
  if (!typed) return required ? { problem: 'Enter a number.' } : { value: undefined };

  const [, first, last] = THOUSANDS_OR_DECIMAL.exec(typed) ?? [];
  if (first && last) {
    const decimal = last.endsWith('0') ? Number(`${first}.${last}`) : `${first}.${last}0`;
    return { problem: `This can be read in two ways. Enter ${first}${last} or ${decimal}.` };
  }
  const parsed = parseNumber(typed);
  if ('problem' in parsed) return { problem: `Enter only a number, like ${whole ? '10' : '10 or 2.5'}.` };
  if (whole && !Number.isInteger(parsed.value)) return { problem: 'Enter a whole number.' };
  if (parsed.value < min) return { problem: `Enter ${count(min)} or more.` };
  return parsed.value > max ? { problem: `Enter ${count(max)} or less.` } : parsed;
}

/** The text that `readNumber` reads as this number. */
export function writeNumber(value: number): string {
  const text = String(value);
  return THOUSANDS_OR_DECIMAL.test(text) ? `${text}0` : text;
}

/** Takes `#4F46E5`, `4f46e5` and `#fa0`. */
export function readColour(text: string): ParsedText<string> {
  const digits = text.trim().toLowerCase().replace(/^#/, '');
  if (!text.trim()) return { value: undefined };
  const full = digits.length === 3 ? digits.replace(/./g, '$&$&') : digits;
  return /^[\da-f]{6}$/.test(full) ? { value: `#${full}` } : { problem: 'Use a colour like #4f46e5.' };
}

interface TextSchema {
  safeParse(text: string): { data?: string; error?: { issues: { message: string }[] } };
}

/** Reads text by the rule that the server will apply to it. */
export function readBySchema(schema: TextSchema, text: string): ParsedText<string> {
  if (!text.trim()) return { value: undefined };
  const { data, error } = schema.safeParse(text.trim());
  return error?.issues[0] ? { problem: error.issues[0].message } : { value: data };
}
