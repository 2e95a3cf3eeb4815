/** Settings come from the environment, where one may be unset, or end in a line break that was pasted with it. */
export function required(value: string | undefined, caller: string, name: string): string {
  if (value?.trim()) return value.trim();
  throw new TypeError(`${caller} was given no ${name}. Is its environment variable set?`);
}
