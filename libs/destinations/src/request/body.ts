import type { JsonValue } from '@waybill/contracts';
import { TooLarge } from '../templates/failure';
import { scalarText } from '../templates/render';
import type { RequestPlan } from './plan';

export const CONTENT_TYPES = { json: 'application/json', form: 'application/x-www-form-urlencoded' };

export function isContainer(value: JsonValue | undefined): value is JsonValue[] | Record<string, JsonValue> {
  return typeof value === 'object' && value !== null;
}

/** The same JSON with each string changed. */
export function mapStrings(
  value: JsonValue,
  change: (text: string, path: string[]) => string,
  path: string[] = [],
): JsonValue {
  if (typeof value === 'string') return change(value, path);
  if (!isContainer(value)) return value;
  const members = Object.entries(value).map(
    ([key, member]) => [key, mapStrings(member, change, [...path, key])] as const,
  );
  return Array.isArray(value) ? members.map(([, member]) => member) : Object.fromEntries(members);
}

export function memberAt(value: JsonValue | undefined, path: string[]): JsonValue | undefined {
  return path.reduce(
    (owner, key) =>
      isContainer(owner) && Object.hasOwn(owner, key) ? (owner as Record<string, JsonValue>)[key] : undefined,
    value,
  );
}

/** A list repeats its name, as ticked boxes do. Anything deeper is named in brackets. */
function* formMembers(name: string, value: JsonValue): Generator<[string, string], void, void> {
  if (!isContainer(value)) return yield [name, scalarText(value)];
  for (const [key, member] of Object.entries(value)) {
    const repeats = Array.isArray(value) && !isContainer(member);
    yield* formMembers(repeats ? name : name ? `${name}[${key}]` : key, member);
  }
}

/** `longest` bounds a form before it is encoded, since each item of a list repeats its name. */
export function encodeBody(body: JsonValue, format: RequestPlan['format'], longest: number): string {
  if (format === 'json') return JSON.stringify(body);
  const form = new URLSearchParams();
  let length = 0;
  for (const [name, value] of formMembers('', body)) {
    if ((length += name.length + value.length) > longest) throw new TooLarge();
    form.append(name, value);
  }
  return String(form);
}
