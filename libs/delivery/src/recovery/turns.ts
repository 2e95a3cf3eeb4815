// The destinations of one origin take turns to have their oldest parked deliveries released.
import type { DestinationKindName } from '@waybill/contracts';
import {
  among,
  fromJson,
  given,
  joinByKey,
  lockRows,
  NOW,
  sql,
  type Flag,
  type Json,
  type SqlQueries,
} from '@waybill/database';
import {
  isBadSign,
  LONGEST_RECOVERY_REST,
  MINUTE,
  restAfter,
  SECOND,
  type RecoverySign,
  type SendRate,
} from '@waybill/domain';
import { UNCLAIMED } from '../outbox/change-state';
import { IS_PARKED } from '../outbox/parking';
import { IS_PARKING } from './park';
import type { Released } from './released';

/** Whatever has gone wrong with the deliveries that it last released, a destination's turn comes again after this. */
const LONGEST_UNTAKEN_MS = 10 * MINUTE;

/** For a row of `recoveries`: something of the destination's own, such as its line or a limit, holds that delivery. */
const LAST_IS_UNTAKEN = sql`(select due_at = last_released_at and ${UNCLAIMED} from deliveries where id = last_released_id)`;
const IS_NOT_HELD = sql`coalesce(held_until, 0) <= ${NOW}`;

/** Those of `recoveries` that could send more just now. One that is off has rows to skip. */
export const READY_RECOVERIES = sql`from recoveries ${joinByKey('destinations', sql`destinations.id = destination_id`)}
  where not ${IS_PARKING} and (not enabled or (not paused and ${IS_NOT_HELD}))
    and (turn_at <= ${NOW} or turn_at > ${NOW} + ${LONGEST_RECOVERY_REST + SECOND}) is true
    and (abs(${NOW} - last_released_at) < ${LONGEST_UNTAKEN_MS} and ${LAST_IS_UNTAKEN}) is not true`;

/** For a row of `destinations`: only the pace of a recovery keeps it waiting, which is no stall. */
export const AWAITS_ITS_TURN = sql`(${IS_NOT_HELD} and (select origin is not null and strikes = 0
  and ${LAST_IS_UNTAKEN} is not true from recoveries where destination_id = destinations.id))`;

export interface Turn {
  id: string;
  kind: DestinationKindName;
  concurrency: number;
  hanging: Flag;
  strikes: number;
  rateLimit: Json<SendRate> | null;
  /** A rate limit, which may be its target's, has lately kept it waiting. */
  throttled: Flag | null;
}

/**
 * How many requests a destination may have released at a time. A new delivery must find a place free, or at least
 * not stand behind many.
 */
export function mostReleased({ concurrency, hanging, strikes, rateLimit, throttled }: Turn): number {
  if (hanging || strikes > 0) return 1;
  const own = fromJson(rateLimit);
  const inASecond = own ? Math.floor(own.requests / own.perSeconds) : throttled ? 1 : Infinity;
  return Math.max(1, Math.min(concurrency - 1, inASecond));
}

/** One that is being parked for just now is passed over, as waiting could deadlock. */
export function nextInTurn(tx: SqlQueries, origin: string, most: number): Promise<Turn[]> {
  return tx.query<Turn>(sql`
    select destination_id as id, kind, concurrency, hanging, strikes, rate_limit as "rateLimit",
      throttled_until > ${NOW} - ${MINUTE} as throttled
    ${READY_RECOVERIES} and origin = ${origin}
    order by turn_at, destination_id limit ${most} ${lockRows('recoveries', { skipLocked: true })}`);
}

/** Makes a destination's oldest parked deliveries due, and sends it to the back of the line. Its recovery is locked. */
export async function release(
  tx: SqlQueries,
  destinationId: string,
  { requests, rowsEach }: { requests: number; rowsEach: number },
  now: number,
): Promise<Released[]> {
  const most = requests * rowsEach;
  const oldest = await tx.query<{ id: string; attempts: number }>(sql`
    select id, attempts from deliveries where destination_id = ${destinationId} and ${IS_PARKED}
    order by due_at, id limit ${most + 1}`);
  const rows = oldest.slice(0, most);
  await tx.query(sql`
    update deliveries set due_at = ${now} where id ${among(rows.map(({ id }) => id))} and (${IS_PARKED}) is true`);
  const changes =
    oldest.length > most
      ? sql`remaining = remaining - ${rows.length}, turn_at = ${now},
          last_released_id = ${rows.at(-1)?.id ?? null}, last_released_at = ${now}`
      : sql`remaining = 0, origin = null`;
  await tx.query(sql`update recoveries set ${changes} where destination_id = ${destinationId}`);
  return rows
    .filter((_, i) => (i + 1) % rowsEach === 0 || i === rows.length - 1)
    .map(({ id, attempts }) => ({ deliveryId: id, destinationId, attempt: attempts + 1, at: now }));
}

/** A failure makes its destination sit out for longer each time, until one of its deliveries arrives. */
export async function countStrikes(
  tx: SqlQueries,
  ended: (RecoverySign & { destinationId: string })[],
  now: number,
): Promise<void> {
  const telling = ended.filter(({ type }) => type !== 'neutral');
  if (telling.length === 0) return;
  const rows = await tx.query<{ id: string; strikes: number }>(sql`
    select destination_id as id, strikes from recoveries
    where destination_id ${among(telling.map(({ destinationId }) => destinationId))}
    ${lockRows('recoveries', { skipLocked: true })}`);
  const changed = rows.flatMap(({ id, strikes }) => {
    const failed = telling.some((sign) => sign.destinationId === id && isBadSign(sign));
    const struck = failed ? strikes + 1 : 0;
    return struck === strikes ? [] : { id, struck, back_at: now + restAfter(struck) };
  });
  if (changed.length === 0) return;
  await tx.query(sql`
    update recoveries set strikes = struck, turn_at = back_at
    from ${given({ id: 'uuid', struck: 'int', back_at: 'bigint' }, changed)} where destination_id = given.id`);
}
