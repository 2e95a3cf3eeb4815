import { plainFigures } from './keyboards';
import { notationOf } from './notation';
import type { Parsed } from './parsed';

/** The one way to write a number whose meaning depends on the language: 25.000 or 25,000. */
const ONE_SEPARATOR = /^[1-9]\d{0,2}([.,])\d{3}$/;
const UNGROUPED = /^(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?$/i;
/** Groups of two before the last are how India writes large numbers: 12,34,567. */
const GROUPED = /^([1-9]\d{0,2}([ ',.])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?$/;

/** Reads typed text. Call it once: `String` of the result may mean another number in that language. */
export function parseNumber(text: string, language?: string): Parsed<number> {
  // Made plain, 10² would be 102.
  if (/\p{No}/u.test(text)) return { problem: 'invalidNumber' };
  const typed = plainFigures(text).replaceAll('\u066C', ' ');
  const [, sign = '', written = ''] = /^([+-]?) ?(.*)$/.exec(typed) ?? [];
  // The Arabic decimal separator means the same in every language.
  let digits = written.replace('\u066B', '.');
  const separator = ONE_SEPARATOR.exec(written)?.[1];
  if (separator) {
    const { decimal, thousands } = notationOf(language);
    if (separator === thousands) digits = written.replace(separator, '');
    else if (separator !== decimal) return ambiguousNumber(sign + written, language);
  }
  const grouped = GROUPED.exec(digits);
  const value = UNGROUPED.test(digits)
    ? Number(sign + digits.replace(',', '.'))
    : grouped
      ? Number(`${sign}${grouped[1]?.replace(/\D/g, '')}.${grouped[3] ?? 0}`)
      : NaN;
  // Adding zero turns -0 into 0.
  return Number.isFinite(value) ? { value: value + 0 } : { problem: 'invalidNumber' };
}

/** The problem with a number like 25.000. It offers both meanings, in spellings that are not ambiguous. */
export function ambiguousNumber(text: string, language?: string): Parsed<never> {
  const whole = text.replace(/[.,]/, '');
  const decimal = writeNumber(Number(text.replace(',', '.')), language);
  return { problem: 'ambiguousNumber', values: { whole, decimal } };
}

/** A number as text for a box, which `parseNumber` reads back unchanged in that language. */
export function writeNumber(value: number, language?: string): string {
  return String(value).replace('.', notationOf(language).decimal);
}
