type Area = 'sessionStorage' | 'localStorage';

/** What sessionStorage did not take, being blocked or full. It lasts as long as the page. */
const unstored = new Map<string, string | undefined>();

/** Undefined when nothing is there, and also where storage is blocked: even naming it may throw. */
export function readStored<Value>(key: string, area: Area = 'sessionStorage'): Value | undefined {
  try {
    const text = unstored.has(key) ? unstored.get(key) : globalThis[area].getItem(key);
    return text ? (JSON.parse(text) as Value) : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined removes the key. False where storage is blocked or full. */
export function writeStored(key: string, value?: unknown, area: Area = 'sessionStorage'): boolean {
  const text = JSON.stringify(value) as string | undefined;
  try {
    if (text) globalThis[area].setItem(key, text);
    else globalThis[area].removeItem(key);
    unstored.delete(key);
    return true;
  } catch {
    if (area === 'sessionStorage') unstored.set(key, text);
    return false;
  }
}

/** Replaces a stored list, and leaves no key behind for an empty one. */
export function changeStoredList<Item>(key: string, change: (items: Item[]) => Item[], area?: Area): boolean {
  const items = change(readStored<Item[]>(key, area) ?? []);
  return writeStored(key, items.length > 0 ? items : undefined, area);
}
