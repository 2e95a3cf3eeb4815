// Nothing here lists a definition's members, so one that the model gains is compared like the rest.
export type Members = Record<string, unknown>;

export const hasMembers = (value: unknown): value is Members => typeof value === 'object' && value !== null;

/** Values that say what leaving the member out says. For any other member, `false` and 0 count. */
export const AS_IF_ABSENT: Members = { required: false, partialSubmit: false, points: 0 };

/** A quick test for what was not touched, which is nearly all of a large form. */
export function identical(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (!hasMembers(one) || !hasMembers(other)) return false;
  if (Array.isArray(one))
    return (
      Array.isArray(other) && one.length === other.length && one.every((item, i) => identical(item, other[i]))
    );
  for (const name in one) if (!identical(one[name], other[name])) return false;
  for (const name in other) if (!(name in one)) return false;
  return true;
}

/** A member's value in one spelling, or undefined if it says nothing. Rules follow the keys in `renamed`. */
export function meaningOf(name: string, value: unknown, renamed?: Map<unknown, string>): unknown {
  if (value === '' || value === AS_IF_ABSENT[name]) return undefined;
  if (!hasMembers(value)) return value;
  if (Array.isArray(value))
    return value.length > 0 ? value.map((item) => meaningOf('', item, renamed) ?? null) : undefined;
  // A group of one is that one.
  if (Array.isArray(value.conditions) && value.conditions.length === 1)
    return meaningOf(name, value.conditions[0], renamed);
  const key = value.type === 'answer' ? renamed?.get(value.key) : undefined;
  const members = Object.entries(key === undefined ? value : { ...value, key })
    .map(([member, part]) => [member, meaningOf(member, part, renamed)] as const)
    .filter(([, part]) => part !== undefined);
  return members.length > 0 ? Object.fromEntries(members) : undefined;
}
