// A push compares three things member by member: what the last push left, what the server has now, and the file.
import { isDeepStrictEqual } from 'node:util';
import { isObject } from '@waybill/forms';

/** Values by path. One that is null is as good as absent. */
export type Members = Map<string, unknown>;

/** Objects that mean something only as a whole. */
const WHOLE =
  /(?:^(?:config\.body|config\.replyRule|condition|rateLimit|abandoned)|\.(?:showIf|hideIf|when))$/;
/** Lists whose order means nothing. */
const SETS = new Set(['allowedOrigins', 'config.triggerOn', 'config.to']);

export function membersOf(value: object, under = '', members: Members = new Map()): Members {
  for (const [name, member] of Object.entries<unknown>({ ...value })) {
    const path = under + name;
    if (member === null || member === undefined) continue;
    if (Array.isArray(member)) members.set(path, SETS.has(path) ? [...new Set(member)].sort() : member);
    else if (isObject(member) && !WHOLE.test(path)) membersOf(member, `${path}.`, members);
    else members.set(path, member);
  }
  return members;
}

export function differing(one: Members, other: Members): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter((path) => !agree(one, other, path));
}

export function agree(one: Members, other: Members, path: string): boolean {
  return isDeepStrictEqual(one.get(path), other.get(path));
}

/** The members that someone has changed since the last push, and that the file would change again. */
export function overwritten(pushed: Members, now: Members, file: Members): string[] {
  return differing(pushed, now).filter((path) => !agree(now, file, path));
}

export function valueAt(value: unknown, path: string[]): unknown {
  return path.reduce<unknown>(
    (holder, name) => (isObject(holder) && Object.hasOwn(holder, name) ? holder[name] : undefined),
    value,
  );
}
