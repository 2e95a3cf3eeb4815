import type { AbandonedTrigger } from '@waybill/domain';
import type { InjectionKey, Ref } from 'vue';
import { plural } from '../format/numbers';
import type { DestinationDraft } from './draft';

/** Given by the dialog of a kind that can take abandoned responses, to the trigger controls inside the kind's own. */
export const TRIGGERED_DRAFT: InjectionKey<Ref<DestinationDraft>> = Symbol('triggered draft');

export const UNITS = [
  { value: 1, label: 'Minutes', word: 'minute' },
  { value: 60, label: 'Hours', word: 'hour' },
  { value: 1440, label: 'Days', word: 'day' },
] as const;

/** The largest that divides it. */
export function unitOf(minutes: number): (typeof UNITS)[number] {
  return UNITS.findLast(({ value }) => minutes % value === 0) ?? UNITS[0];
}

/** "Responses abandoned for 2 hours". */
export function abandonedWords({ afterMinutes, only }: AbandonedTrigger): string {
  const { value, word } = unitOf(afterMinutes);
  return `${only ? 'Only responses abandoned' : 'Responses abandoned'} for ${plural(afterMinutes / value, word)}`;
}
