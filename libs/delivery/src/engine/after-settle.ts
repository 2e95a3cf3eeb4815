// What settled attempts mean for rows other than their own.
import { among, greatest, lockRows, sql, type SqlQueries } from '@waybill/database';
import { holdAfter, SECOND, SKIP_REASONS, type Transition } from '@waybill/domain';
import { skipDeliveries } from '../outbox/change-state';
import { IS_SCHEDULED } from '../outbox/parking';
import type { LockedDestination } from './lock-destination';
import type { Ended } from './record-attempts';

export type Settled = Ended & { transition: Transition };

const MOST_BROUGHT_FORWARD_AT_ONCE = 500;
/** A row's shortest wait. From the twelfth time it is over an hour, which is longer than the schedule's own. */
const SOONEST = sql`changed_at + (1000 << times_brought_forward)`;
/** Word for word the condition of the index `deliveries_postponed`, so that no other waiting row is read. */
const POSTPONED = sql`state = 'retrying' and times_brought_forward < 12 and due_at > ${SOONEST}`;

const isDelivered = ({ transition }: Settled) => transition.state === 'delivered';

export async function countInDay(
  tx: SqlQueries,
  destinationId: string,
  day: string,
  settled: Settled[],
): Promise<void> {
  const count = (state: string) =>
    settled.filter(({ claim, transition }) => claim.event !== 'test' && transition.state === state).length;
  const [delivered, failed] = [count('delivered'), count('failed')];
  if (delivered + failed === 0) return;
  await tx.query(sql`
    insert into delivery_days (destination_id, day, delivered, failed) values (${destinationId}, ${day}, ${delivered}, ${failed})
    on conflict (destination_id, day) do update
    set delivered = delivery_days.delivered + excluded.delivered, failed = delivery_days.failed + excluded.failed`);
}

export async function supersedeEarlier(tx: SqlQueries, settled: Settled[]): Promise<void> {
  const deliveredIds = settled.filter(isDelivered).map(({ claim }) => claim.deliveryId);
  if (deliveredIds.length === 0) return;
  const earlier = await tx.query<{ id: string }>(sql`
    select earlier.id from deliveries as arrived cross join deliveries as earlier
    where arrived.id ${among(deliveredIds)}
      and earlier.submission_id = arrived.submission_id and earlier.destination_id = arrived.destination_id
      and earlier.state not in ('delivered', 'skipped')
      and ((earlier.event in ('partial', 'abandoned') and arrived.event = 'complete')
        or (earlier.event = arrived.event and earlier.resend < arrived.resend))`);
  if (earlier.length > 0)
    await skipDeliveries(tx, sql`id ${among(earlier.map(({ id }) => id))}`, SKIP_REASONS.superseded);
}

/**
 * The destination works again, so rows in a long wait need not sit it out. A row that it goes on refusing would
 * be retried after every success of the others; its shortest wait therefore doubles each time.
 */
async function bringWaitingForward(tx: SqlQueries, { id, now }: LockedDestination): Promise<void> {
  const waiting = await tx.query<{ id: string }>(sql`
    select id from deliveries where destination_id = ${id} and ${POSTPONED} and due_at > ${now + SECOND}
      and ${IS_SCHEDULED} order by due_at desc limit ${MOST_BROUGHT_FORWARD_AT_ONCE}`);
  if (waiting.length === 0) return;
  await tx.query(sql`
    update deliveries set due_at = ${greatest(sql`${now}`, SOONEST)}, times_brought_forward = times_brought_forward + 1
    where id ${among(waiting.map((row) => row.id))} and (due_at > ${now}) is true`);
}

async function updatePace(
  tx: SqlQueries,
  destination: LockedDestination,
  settled: Settled[],
): Promise<LockedDestination> {
  const { id, now } = destination;
  const outcomes = settled.map(({ outcome }) => outcome);
  const hanging = outcomes.at(-1)?.timedOut ?? false;
  const { heldUntil, holdStreak } = holdAfter(destination, outcomes, now);
  const isSame =
    hanging === Boolean(destination.hanging) &&
    heldUntil === destination.heldUntil &&
    holdStreak === destination.holdStreak;
  if (isSame) return destination;
  await tx.query(sql`
    update destinations set hanging = ${hanging}, held_until = ${heldUntil}, held_since = ${now}, hold_streak = ${holdStreak}
    where id = ${id}`);
  return { ...destination, hanging, heldUntil, holdStreak };
}

/** A destination that is locked just now is passed over, as waiting could deadlock; it will meet the limit itself. */
async function holdConnection(
  tx: SqlQueries,
  { connectionId, heldUntil, now }: LockedDestination,
): Promise<void> {
  await tx.query(sql`
    update destinations set held_until = ${heldUntil}, held_since = ${now} where id in (
      select id from destinations where connection_id = ${connectionId} and coalesce(held_until, 0) < ${heldUntil}
      ${lockRows('destinations', { skipLocked: true })})`);
}

export async function afterSettle(
  tx: SqlQueries,
  destination: LockedDestination,
  settled: Settled[],
): Promise<LockedDestination> {
  if (destination.retry === 'persistent' && settled.some(isDelivered))
    await bringWaitingForward(tx, destination);
  const paced = await updatePace(tx, destination, settled);
  if (settled.some(({ outcome }) => outcome.type === 'rate_limited' && outcome.holdsConnection))
    await holdConnection(tx, paced);
  return paced;
}
