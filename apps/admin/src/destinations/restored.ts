// A destination whose secrets a restore without the key has lost.
import { MASK } from '@waybill/contracts';
import type { InjectionKey } from 'vue';

interface Restored {
  config: object;
  missing: string[] | null;
}

/** Lets a kind's settings bring forward what has to be entered again. */
export const IS_RESTORED: InjectionKey<boolean> = Symbol('is restored');

export function restoredOf(destination: { id: string; restored?: Restored }): Restored | undefined {
  return destination.restored;
}

const listed = (missing: string[]) => new Intl.ListFormat('en-GB').format(missing);

export function lostInWords(missing: Restored['missing']): string {
  return `A backup was restored without its key, which lost ${missing ? listed(missing) : 'its settings'}.`;
}

export function toEnterInWords(missing: Restored['missing']): string {
  return missing
    ? `Enter ${listed(missing)} again. Nothing is stored behind a ${MASK}. The other settings are as they were.`
    : 'Its settings were lost, so enter them as they were. Waiting deliveries then go to what you enter here.';
}
