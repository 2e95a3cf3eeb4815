import type { Parsed } from '../../form/parsed';
import { itemsIn } from '../../form/text';
import { parseNumber, writeNumber } from '../../form/typed-number';
import type { InputReader } from '../field-type';
import { readOneText } from './reading';

export const LONGEST_NUMBER = 100;

/** Text is read by the form's language and a number is taken as it is, so reading a result again never changes it. */
export function readNumber(
  raw: unknown,
  language: string | undefined,
  check: (number: Parsed<number>) => Parsed<number>,
): Parsed<number> | undefined {
  return readOneText(raw, LONGEST_NUMBER, (text) => {
    const given = itemsIn(raw).find((item) => Number.isFinite(item));
    // Adding zero turns -0 into 0.
    return check(typeof given === 'number' ? { value: given + 0 } : parseNumber(text, language));
  });
}

export function withinBounds(
  parsed: Parsed<number>,
  bounds: { min?: number; max?: number },
  language?: string,
): Parsed<number> {
  if ('problem' in parsed) return parsed;
  // Beyond the safe range, the number stored would not be the number typed.
  const { min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER } = bounds;
  if (parsed.value < min) return { problem: 'tooLow', values: { min: writeNumber(min, language) } };
  return parsed.value > max ? { problem: 'tooHigh', values: { max: writeNumber(max, language) } } : parsed;
}

/** A rule may name a number that is outside the field's bounds. */
export const readAnyNumber: InputReader<number> = (raw, _field, language) =>
  readNumber(raw, language, (number) => withinBounds(number, {}, language));
