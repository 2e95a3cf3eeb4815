// The first half of a recovery: a destination's backlog is parked, a batch at a time.
import type { Position } from '@waybill/contracts';
import {
  among,
  BATCH_ROWS,
  fromJson,
  joinByKey,
  lockRows,
  NOW,
  sql,
  toJson,
  type Flag,
  type Json,
  type Sql,
  type SqlQueries,
} from '@waybill/database';
import { NIL } from 'uuid';
import { requeueFailed, UNCLAIMED } from '../outbox/change-state';
import { IS_SCHEDULED, PARKED_DUE_AT, PARKED_FROM } from '../outbox/parking';
import { TEST_DUE_AT } from '../outbox/queue-deliveries';
import { IS_FAILED, waitsToRetry } from './count-retryable';

/**
 * For a row of `recoveries`, in the words of its index. Nothing of it is released meanwhile, so its oldest delivery
 * goes first, and none can fail again and be met twice.
 */
export const IS_PARKING = sql`(retry_since is not null or resuming)`;

const DESTINATIONS_A_BATCH = 50;
const PAST_ALL: Position = { at: PARKED_FROM, id: NIL };

interface Parking {
  id: string;
  since: number | null;
  /** How far the rows that wait for a retry have been gone through. */
  after: Position | null;
  resuming: boolean;
}

type ParkingRow = Pick<Parking, 'id' | 'since'> & {
  after: Json<Position> | null;
  resuming: Flag;
  enabled: Flag;
  paused: Flag;
};

interface Step {
  read: number;
  parked: number;
  /** What is left to do. */
  left: Parking;
}

async function parkPending(tx: SqlQueries, ids: string[], where: Sql = sql`true`): Promise<number> {
  if (ids.length === 0) return 0;
  const parked = await tx.query(sql`
    update deliveries set due_at = ${PARKED_DUE_AT}
    where id ${among(ids)} and (${IS_SCHEDULED} and ${UNCLAIMED} and ${where}) is true returning 1`);
  return parked.length;
}

const idsOf = (rows: { id: string }[]) => rows.map(({ id }) => id);

async function parkPostponed(tx: SqlQueries, parking: Parking, since: number, most: number): Promise<Step> {
  const after = parking.after ?? { at: 0, id: NIL };
  const from = parking.after ? sql`(due_at, id) > (${after.at}, ${after.id})` : sql`due_at > ${NOW}`;
  const rows = await tx.query<Position>(sql`
    select id, due_at as at from deliveries where destination_id = ${parking.id} and ${from} and ${IS_SCHEDULED}
    order by due_at, id limit ${most}`);
  const parked = await parkPending(tx, idsOf(rows), sql`due_at > ${NOW} and ${waitsToRetry(since)}`);
  return { read: rows.length, parked, left: { ...parking, after: rows[most - 1] ?? PAST_ALL } };
}

async function parkFailed(tx: SqlQueries, parking: Parking, since: number, most: number): Promise<Step> {
  const rows = await tx.query<{ id: string }>(sql`
    select id from deliveries where destination_id = ${parking.id} and ${IS_FAILED} and queued_at >= ${since}
    order by queued_at limit ${most}`);
  const parked = rows.length > 0 ? await requeueFailed(tx, sql`id ${among(idsOf(rows))}`, PARKED_DUE_AT) : [];
  const left = rows.length < most ? { ...parking, since: null, after: null } : parking;
  return { read: rows.length, parked: parked.length, left };
}

/** The pause lasts until the last row is parked, or the engine would take the rest at full speed. */
async function parkHeld(tx: SqlQueries, parking: Parking, most: number): Promise<Step> {
  const rows = await tx.query<{ id: string }>(sql`
    select id from deliveries
    where destination_id = ${parking.id} and due_at > ${TEST_DUE_AT} and due_at <= ${NOW} and ${UNCLAIMED}
    order by due_at limit ${most}`);
  const resuming = rows.length === most;
  // Before the deliveries, as a worker locks them in that order too.
  if (!resuming) await tx.query(sql`update destinations set paused = ${false} where id = ${parking.id}`);
  return { read: rows.length, parked: await parkPending(tx, idsOf(rows)), left: { ...parking, resuming } };
}

function nextStep(tx: SqlQueries, parking: Parking, most: number): Promise<Step> | null {
  const { since, after, resuming } = parking;
  if (since === null) return resuming ? parkHeld(tx, parking, most) : null;
  return (after?.at === PAST_ALL.at ? parkFailed : parkPostponed)(tx, parking, since, most);
}

async function parkSomeOf(tx: SqlQueries, row: ParkingRow, most: number): Promise<Step> {
  const { id, enabled, paused } = row;
  // Someone may have turned it off or resumed it since.
  const since = enabled ? row.since : null;
  const left = { id, since, after: fromJson(row.after), resuming: Boolean(row.resuming && paused) };
  const all: Step = { read: 0, parked: 0, left };
  while (all.read < most) {
    const step = await nextStep(tx, all.left, most - all.read);
    if (!step) break;
    all.read += step.read;
    all.parked += step.parked;
    all.left = step.left;
  }
  // What it has parked may be older than what was last released, which must then not wait for it.
  await tx.query(sql`
    update recoveries set retry_since = ${all.left.since}, retry_after = ${toJson(all.left.after)},
      resuming = ${all.left.resuming}, total = total + ${all.parked}, remaining = remaining + ${all.parked},
      last_released_id = null
    where destination_id = ${id}`);
  return all;
}

/**
 * One batch, for the first of the recoveries that meet the condition and come after that destination. Returns the
 * destinations that it worked on, and the number of deliveries that it parked.
 */
export async function parkBatch(
  tx: SqlQueries,
  where: Sql,
  afterId: string,
): Promise<{ destinationIds: string[]; parked: number }> {
  const rows = await tx.query<ParkingRow>(sql`
    select destination_id as id, retry_since as since, retry_after as after, resuming, enabled, paused
    from recoveries ${joinByKey('destinations', sql`destinations.id = destination_id`)}
    where ${IS_PARKING} and destination_id > ${afterId} and ${where}
    order by destination_id limit ${DESTINATIONS_A_BATCH} ${lockRows('recoveries')}`);
  const batch = { destinationIds: [] as string[], parked: 0 };
  let room = BATCH_ROWS;
  for (const row of rows) {
    if (room === 0) break;
    const { read, parked } = await parkSomeOf(tx, row, room);
    room -= read;
    batch.parked += parked;
    batch.destinationIds.push(row.id);
  }
  return batch;
}
