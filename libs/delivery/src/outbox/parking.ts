// A delivery that awaits its turn in a recovery is pending like any other, but due at a time that never comes. So
// it is counted as waiting, is skipped or erased with the rest, and costs the engine nothing.
import { sql } from '@waybill/database';

/** Over 30,000 years from now. */
export const PARKED_FROM = 1_000_000_000_000_000;

/** For a row of `deliveries`. It puts a destination's parked rows oldest first in the index of pending ones. */
export const PARKED_DUE_AT = sql`${PARKED_FROM} + queued_at`;
export const IS_PARKED = sql`due_at >= ${PARKED_FROM}`;
/** It is pending, and goes at its due time. */
export const IS_SCHEDULED = sql`due_at < ${PARKED_FROM}`;
