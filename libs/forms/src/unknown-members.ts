import { Refusal } from '@waybill/contracts';
import { isObject } from './paced';

const UNKNOWN = 'This Waybill has no such setting. Check its spelling, or remove it.';

function dropped(given: unknown, kept: unknown, path: string[]): string[] {
  if (!isObject(given) || !isObject(kept)) return [];
  return Object.keys(given).flatMap((key) => {
    if (Object.hasOwn(kept, key)) return dropped(given[key], kept[key], [...path, key]);
    // A list may lose its repeats.
    return Array.isArray(given) ? [] : [[...path, key].join('.')];
  });
}

/** Refuses what a schema left out: a misspelt setting, or one from a later release. */
export function refuseUnknownMembers(given: unknown, kept: unknown, under: string[] = []): void {
  const unknown = dropped(given, kept, under).map((field) => ({ field, message: UNKNOWN }));
  if (unknown.length > 0) throw Refusal.invalid(unknown);
}
