// A rate limit of N requests has N slots. An attempt takes one when it is claimed, and keeps it for the limit's
// seconds after it has ended. So the limit holds as the receiver sees it, however long each request took to arrive.
import { given, lockRows, NOW, sql, type SqlQueries } from '@waybill/database';
import { SECOND, type SendRate } from '@waybill/domain';
import { LEASE_MS, type Claim, type Finished } from './claim';

export interface Limit extends SendRate {
  key: string;
}

const CLAIM_COLUMNS = { delivery: 'uuid', token: 'uuid' } as const;
const asRows = (claims: Claim[]) => claims.map(({ deliveryId, token }) => ({ delivery: deliveryId, token }));

/** Also forgets the slots that have come free. One that is locked is being settled, and waiting could deadlock. */
export async function countFreeSlots(tx: SqlQueries, limit: Limit, now: number): Promise<number> {
  const windowStart = now - limit.perSeconds * SECOND;
  const primaryKey = sql`destination_id, delivery_id, lease_token, limit_key`;
  await tx.query(sql`delete from send_slots where (${primaryKey}) in (
    select ${primaryKey} from send_slots where limit_key = ${limit.key} and ended_at < ${windowStart}
    ${lockRows('send_slots', { skipLocked: true })})`);
  const [row] = await tx.query<{ taken: number }>(
    sql`select count(*) as taken from send_slots where limit_key = ${limit.key} and ended_at >= ${windowStart}`,
  );
  return Math.max(0, limit.requests - (row?.taken ?? 0));
}

/** Until it is settled, an attempt is taken to end with its first lease. That stands if its worker dies. */
export async function takeSlots(
  tx: SqlQueries,
  destinationId: string,
  { key }: Limit,
  claims: Claim[],
): Promise<void> {
  if (claims.length === 0) return;
  await tx.query(sql`insert into send_slots (destination_id, delivery_id, lease_token, limit_key, ended_at)
    select ${destinationId}, delivery, token, ${key}, ${NOW} + ${LEASE_MS} from ${given(CLAIM_COLUMNS, asRows(claims))}`);
}

/** The soonest that a slot can be free. It is later if that slot's attempt is still under way. */
export async function slotFreeAt(tx: SqlQueries, limit: Limit, now: number): Promise<number> {
  const [slot] = await tx.query<{ ended_at: number }>(sql`select ended_at from send_slots
    where limit_key = ${limit.key} order by ended_at desc limit 1 offset ${limit.requests - 1}`);
  if (!slot) return now;
  // Only a clock that was set back leaves an end beyond a lease taken just now.
  const impossible = sql`${NOW} + ${LEASE_MS + SECOND}`;
  if (slot.ended_at > now + LEASE_MS)
    await tx.query(
      sql`update send_slots set ended_at = ${NOW} where limit_key = ${limit.key} and ended_at > ${impossible}`,
    );
  return Math.min(slot.ended_at, now) + limit.perSeconds * SECOND + 1;
}

/** Records when attempts ended, and frees the slots of those that never began. Says whether it freed any. */
export async function settleSlots(
  tx: SqlQueries,
  destinationId: string,
  finished: Finished[],
): Promise<boolean> {
  const counted = finished.filter(({ claim }) => claim.holdsSlots);
  if (counted.length === 0) return false;
  const slotsOf = (
    some: Finished[],
  ) => sql`destination_id = ${destinationId} and (delivery_id, lease_token) in (
    select delivery, token from ${given(CLAIM_COLUMNS, asRows(some.map(({ claim }) => claim)))})`;
  const [made, unsent] = [counted.filter((each) => !each.unsent), counted.filter((each) => each.unsent)];
  if (made.length > 0) await tx.query(sql`update send_slots set ended_at = ${NOW} where ${slotsOf(made)}`);
  if (unsent.length > 0) await tx.query(sql`delete from send_slots where ${slotsOf(unsent)}`);
  return unsent.length > 0;
}
