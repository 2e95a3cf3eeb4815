export { v7 as newId } from 'uuid';

/** A boolean column as hand-written SQL returns it: SQLite has only 0 and 1. */
export type Flag = boolean | 0 | 1;

/** JSON is stored as text in both databases, which keeps its key order and so a webhook's bytes. */
export type Json<Value> = string & { readonly holds?: Value };

export function fromJson<Value>(text: Json<Value>): Value;
export function fromJson<Value>(text: Json<Value> | null): Value | null;
export function fromJson<Value>(text: Json<Value> | null): Value | null {
  return text === null ? null : (JSON.parse(text) as Value);
}

/** For text that may have been damaged. Throws a `SyntaxError` unless it is a JSON object. */
export function objectFromJson<Value extends object>(text: Json<Value>): Value {
  const value: unknown = JSON.parse(text);
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new SyntaxError('It is not an object.');
  return value as Value;
}

export function toJson(value: object | null | undefined): string | null {
  return value ? JSON.stringify(value) : null;
}

/** Times are stored as Unix milliseconds in both databases. */
export function toTimestamp(instant: number): string;
export function toTimestamp(instant: number | null): string | null;
export function toTimestamp(instant: number | null): string | null {
  return instant === null ? null : new Date(instant).toISOString();
}

/** PostgreSQL refuses NUL in text and SQLite cuts the text there; neither can hold a lone surrogate. */
export function storable<Value>(value: Value): Value | string {
  return typeof value === 'string' ? value.replaceAll('\0', '').toWellFormed() : value;
}
