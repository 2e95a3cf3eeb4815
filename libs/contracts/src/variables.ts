// `${NAME}` in a form file stands for an environment variable, and `$${NAME}` for that text itself.

/** It spares a dollar sign before a template's `{{` or `{%`. */
const REFERENCE = /\$(\$?)\{(?!%)([^{}]*)\}/g;

export const isVariableName = (name: string) => /^[a-z_]\w*$/i.test(name);

export function withVariables(text: string, valueOf: (name: string) => string): string {
  return text.replace(REFERENCE, (whole, escape: string, name: string) =>
    escape ? whole.slice(1) : valueOf(name),
  );
}

/** Text as a file must write it to mean just that. */
export const withoutVariables = (text: string) => text.replace(/\$\{(?!%)[^{}]*\}/g, '$$$&');

/** A copy of a JSON value with each of its strings changed. */
export function mapTexts(
  value: unknown,
  change: (text: string, path: string[]) => unknown,
  path: string[] = [],
): unknown {
  if (typeof value === 'string') return change(value, path);
  if (typeof value !== 'object' || value === null) return value;
  const members = Object.entries(value).map(
    ([name, member]) => [name, mapTexts(member, change, [...path, name])] as const,
  );
  return Array.isArray(value) ? members.map(([, member]) => member) : Object.fromEntries(members);
}

/** The names that a JSON value's strings refer to. */
export function variablesIn(value: unknown): string[] {
  const names = new Set<string>();
  mapTexts(value, (text) => withVariables(text, (name) => (names.add(name), '')));
  return [...names];
}
