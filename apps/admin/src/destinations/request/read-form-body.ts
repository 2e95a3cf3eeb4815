import { LIQUID_TAG, straightenTags } from '../templates/straighten-tags';
import { readBody, type BodyReading } from './read-body';

export const IS_PAIRS = /^\s*[^\s{["'“‘=]+(\[[^\]=]*\])*\s*=/;
/** Up to the next `&` or line break that is outside a tag. */
const PAIR = new RegExp(`(?:${LIQUID_TAG.source}|[^&\\r\\n])+`, 'g');

/** `%20` and the like. A plus stays a plus, as in a phone number. */
function decoded(text: string): string {
  return text.replace(new RegExp(`${LIQUID_TAG.source}|(?:%[\\da-f]{2})+`, 'gi'), (piece) =>
    piece.startsWith('%') ? (new URLSearchParams(`_=${piece}`).get('_') ?? piece) : piece,
  );
}

/** A form's fields, as JSON or as an API's manual tends to give them: `name=value`, joined by `&` or a line each. */
export function readFormBody(text: string): BodyReading {
  if (!IS_PAIRS.test(text)) return readBody(text);
  const fields = new Map<string, string>();
  const offsets = new Map<string, number>();
  for (const { 0: pair, index: offset } of text.matchAll(PAIR)) {
    if (!pair.trim()) continue;
    const [typedName = '', ...value] = pair.split('=');
    const name = decoded(typedName.trim());
    if (!name || value.length === 0)
      return { problem: 'Write each field as name=value, and an & within a value as %26.', offset };
    if (fields.has(name)) return { problem: `“${name}” is listed twice.`, offset };
    fields.set(name, straightenTags(decoded(value.join('=').trim())));
    offsets.set(name, offset);
  }
  return { body: Object.fromEntries(fields), offsets };
}
