import { isDeepStrictEqual } from 'node:util';

export type Value = string | number | boolean | null | readonly string[];

/** What an entry says of a change. It must hold no secret and no answer. */
export type Details = Record<string, Value | { from: Value; to: Value } | undefined>;

/** Only the members that are named are looked at, so that a new one cannot bring a secret into the log. */
export function changesBetween<Name extends string>(
  before: Partial<Record<NoInfer<Name>, Value>>,
  after: Partial<Record<NoInfer<Name>, Value>>,
  names: readonly Name[],
): Details {
  const changed = names.filter(
    (name) => after[name] !== undefined && !isDeepStrictEqual(before[name] ?? null, after[name]),
  );
  return Object.fromEntries(
    changed.map((name) => [name, { from: before[name] ?? null, to: after[name] ?? null }]),
  );
}
