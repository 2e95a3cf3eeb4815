// An attempt is interrupted when its claim runs out with no result, as when the process dies. Mostly the delivery
// had nothing to do with that. One that does kill the process must be found, without blaming those beside it.
import type { Problem } from './problem';
import { STANDARD_ATTEMPTS } from './retry-schedule';

/** After this many in a row it is the only attempt of its destination. */
export const ALONE_AFTER = 2;
/** After this many, no other delivery that is under as much suspicion is attempted beside it. */
export const QUARANTINED_AFTER = 3;
/** After this many it fails, on either schedule. */
const GIVEN_UP_AFTER = STANDARD_ATTEMPTS;

export function isGivenUp({ interruptions }: { interruptions: number }): boolean {
  return interruptions >= GIVEN_UP_AFTER;
}

export const KEEPS_INTERRUPTING: Problem = {
  code: 'keeps_interrupting',
  summary: `Waybill stopped during each of the last ${GIVEN_UP_AFTER} attempts, also when this delivery was tried alone.`,
  advice:
    "It may have arrived. Look in Waybill's log for why it stopped, and check its memory, before you retry.",
};
