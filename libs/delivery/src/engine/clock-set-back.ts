// Waits are stored as times, so setting the clock back would lengthen each of them. It shows as a wait that begins
// in the future, and such a wait is begun again now.
import { BATCH_ROWS, greatest, NOW, sql, type Queries, type Sql } from '@waybill/database';
import { HOUR, SECOND } from '@waybill/domain';
import { IS_SCHEDULED } from '../outbox/parking';
import { LEASE_MS, LONGEST_POSTPONEMENT_MS } from './claim';
import { lockDestination } from './lock-destination';
import { endThrottle } from './throttle';

/** With some slack, since a statement can see what a later one wrote. */
const FUTURE = sql`${NOW} + ${SECOND}`;
const HOLD_IS_AHEAD = sql`held_until > ${NOW} and (held_since > ${FUTURE} or held_until > ${FUTURE} + ${HOUR})`;
const THROTTLE_IS_AHEAD = sql`throttled_until > ${NOW} and throttled_since > ${FUTURE}`;
const LEASE_IS_AHEAD = sql`lease_until > ${FUTURE} + ${LEASE_MS}`;
/** A queued row is due at once, unless it was postponed for a busy record. */
const WAITING_SINCE = greatest(
  sql`changed_at`,
  sql`case when ${IS_SCHEDULED} then due_at - ${LONGEST_POSTPONEMENT_MS} else 0 end`,
);

function newest(column: Sql, destinationId: Sql, state: 'queued' | 'retrying', limit: Sql): Sql {
  return sql`(select ${column} from deliveries where destination_id = ${destinationId} and state = ${state}
    order by changed_at desc, id desc limit ${limit})`;
}

/** For a row of `destinations`. */
export const IS_AHEAD_OF_CLOCK = sql`((${HOLD_IS_AHEAD}) or (${THROTTLE_IS_AHEAD})
  or ${newest(WAITING_SINCE, sql`destinations.id`, 'queued', sql`1`)} > ${FUTURE}
  or ${newest(sql`changed_at`, sql`destinations.id`, 'retrying', sql`1`)} > ${FUTURE}
  or (select 1 from deliveries where destination_id = destinations.id and ${LEASE_IS_AHEAD} limit 1) = 1)`;

const QUEUED_NOW = sql`due_at = ${NOW}, queued_at = ${NOW}, budget_started_at = ${NOW}, changed_at = ${NOW}`;

/** One batch from the front, so that the line keeps its order and new rows join its end. Says whether it moved any. */
async function moveLineBack(tx: Queries, destinationId: string): Promise<boolean> {
  const move = async (changes: Sql, state: Sql, since: Sql) => {
    const moved = await tx.query(sql`update deliveries set ${changes} where due_at is not null and id in (
      select id from deliveries where destination_id = ${destinationId} and state = ${state} and ${since} > ${NOW}
        and event <> 'test' order by ${since}, id limit ${BATCH_ROWS}) returning id`);
    return moved.length > 0;
  };
  return (
    (await move(sql`queued_at = ${NOW}`, sql`'retrying'`, sql`queued_at`)) ||
    move(QUEUED_NOW, sql`'queued'`, sql`changed_at`)
  );
}

/** One batch. Says whether it moved any waiting row. */
export async function catchUpWithClock(tx: Queries, destinationId: string): Promise<boolean> {
  const destination = await lockDestination(tx, destinationId);
  if (destination?.ordered && (await moveLineBack(tx, destinationId))) return true;
  await endThrottle(tx, destinationId);
  // If the limit still applies, the receiver will say so again.
  await tx.query(
    sql`update destinations set held_until = null where id = ${destinationId} and ${HOLD_IS_AHEAD}`,
  );
  await tx.query(sql`update deliveries set lease_until = ${NOW} + ${LEASE_MS}
    where destination_id = ${destinationId} and ${LEASE_IS_AHEAD}`);
  const batch = (state: 'queued' | 'retrying') =>
    newest(sql`id`, sql`${destinationId}`, state, sql`${BATCH_ROWS}`);
  const queued = await tx.query(sql`
    update deliveries set ${QUEUED_NOW}
    where id in ${batch('queued')} and (due_at > ${NOW} and (${IS_SCHEDULED} or changed_at > ${FUTURE})) is true
    returning id`);
  const retrying = await tx.query(sql`
    update deliveries set changed_at = ${NOW},
      due_at = case when ${IS_SCHEDULED} then ${NOW} + due_at - changed_at else due_at end
    where id in ${batch('retrying')} and (changed_at > ${FUTURE}) is true returning id`);
  return queued.length + retrying.length > 0;
}
