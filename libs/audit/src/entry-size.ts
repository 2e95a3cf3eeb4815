import type { Details, Value } from './details';

const LONGEST_TEXT = 300;
const LONGEST_LIST = 25;
export const MOST_DETAIL_BYTES = 8000;

export function shortText(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1).toWellFormed()}…` : text;
}

function shortValue(value: Value, longestList: number): Value {
  if (typeof value === 'string') return shortText(value);
  if (typeof value !== 'object' || value === null) return value;
  const more = value.length - longestList;
  return [...value.slice(0, longestList).map(shortText), ...(more > 0 ? [`… ${more} more`] : [])];
}

function shortened(details: Details, longestList: number): Details {
  const entries = Object.entries(details).map(([name, value]): [string, Details[string]] =>
    typeof value === 'object' && value !== null && 'to' in value
      ? [name, { from: shortValue(value.from, longestList), to: shortValue(value.to, longestList) }]
      : [name, value === undefined ? value : shortValue(value, longestList)],
  );
  return Object.fromEntries(entries);
}

/** The details as they are stored. They are cut rather than refused, since a large change must not fail for its entry. */
export function detailsText(details: Details): string {
  const fits = (text: string) => Buffer.byteLength(text) <= MOST_DETAIL_BYTES;
  for (const longestList of [LONGEST_LIST, 3]) {
    const text = JSON.stringify(shortened(details, longestList));
    if (fits(text)) return text;
  }
  const changed = Object.keys(details).filter((name) => details[name] !== undefined);
  return JSON.stringify({ changed: shortValue(changed, LONGEST_LIST) });
}
