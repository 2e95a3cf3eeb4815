// What a plain post's values mean, where that depends on the page that sent them.
import { detailsOf, type PostedSource } from '../field-types';
import { FORM_LIMITS } from './limits';
import type { Parsed } from './parsed';
import { cleanText, excerpt, isScalar } from './text';
import type { Phrase } from './wording';

/** A posted value whose bytes, or whose name's, do not fit the post's charset. Those are written like `%E9`. */
export class Undecodable {
  constructor(readonly escaped: string) {}
}

/**
 * The values of one name as `parseAnswer` should get them, or why only the respondent can say. A name that the form
 * does not declare has no field.
 */
export function settleValues(
  values: unknown[],
  { field, ...source }: Partial<PostedSource>,
): Parsed<unknown[], Phrase> {
  const undecodable = values.filter((value) => value instanceof Undecodable);
  if (undecodable.length > 0) {
    const text = undecodable.map(({ escaped }) => escaped.replace(/%[89A-F][\dA-F]/g, '?')).join(', ');
    return { problem: 'wrongEncoding', values: { answer: excerpt(text, FORM_LIMITS.quoteLength) } };
  }
  const settle = field && detailsOf(field).settlePosted;
  if (!settle) return { value: values };
  const given = values.flat().filter((value) => value !== null);
  if (!given.every(isScalar)) return { value: values };
  const texts = [...new Set(given.map((value) => cleanText(String(value)).trim()))].filter(Boolean);
  // A JSON number is in no language.
  if (given.some((value) => typeof value === 'number')) source.pageLanguages = undefined;
  return settle(texts, { ...source, field }) ?? { value: values };
}
