// One batch of each repair that can cover a large backlog.
import type { Position } from '@waybill/contracts';
import { BATCH_ROWS, firstBatch, joined, sql, type Queries, type Sql } from '@waybill/database';
import type { Problem } from '@waybill/domain';
import { NIL } from 'uuid';
import { IS_FAILED } from '../outbox/delivery-counts';
import { bringForward, requeueFailed, skipDeliveries } from '../outbox/change-state';
import { revisionBytes } from '../outbox/revisions';

/** Counting reads only an index, so it runs this many rows ahead with each batch. */
const COUNTED_A_BATCH = 10 * BATCH_ROWS;

export type RepairOrder =
  | { action: 'retry' }
  | { action: 'dismiss'; reason: Problem }
  | { action: 'backfill'; formId: string; leaveDismissed?: boolean };

/**
 * A pass through rows in order of time, from `after` to the moment at which it was asked for. A delivery that
 * fails again meanwhile has changed since then, so it is not met twice.
 */
export type Repair = RepairOrder & {
  destinationId: string;
  after: Position;
  /** How far the rows have been counted, until they all have. */
  counted?: Position;
  startedAt: number;
};

/** The lists that a repair reads, each of which is one stretch of an index, with the column that orders it. */
function listsOf(order: RepairOrder, destinationId: string): { at: Sql; rows: Sql }[] {
  if (order.action === 'backfill')
    return [
      {
        at: sql`created_at`,
        rows: sql`from submissions where form_id = ${order.formId} and spam = ${false}`,
      },
    ];
  const own = sql`from deliveries where destination_id = ${destinationId}`;
  const failed = {
    at: sql`changed_at`,
    rows: sql`${own} and ${IS_FAILED}`,
  };
  return order.action === 'retry'
    ? [failed, { ...failed, rows: sql`${own} and state = 'retrying'` }]
    : [failed];
}

/** Where a repair that is asked for now ends. Its newest row is later than now if the clock has gone back. */
export async function endOf(
  tx: Queries,
  order: RepairOrder,
  destinationId: string,
  now: number,
): Promise<number> {
  const newest = listsOf(order, destinationId).map(
    ({ at, rows }) => sql`select (select ${at} ${rows} order by ${at} desc limit 1) as at`,
  );
  const found = await tx.query<{ at: number | null }>(joined(newest, ' union all '));
  return Math.max(now, ...found.map(({ at }) => at ?? 0));
}

function nextRows(repair: Repair, after: Position, limit: number, bytes = sql`0`): Sql {
  const first = sql`order by at, id limit ${limit}`;
  const heads = listsOf(repair, repair.destinationId).map(
    ({ at, rows }) => sql`select * from (select id, ${at} as at, ${bytes} as bytes ${rows}
      and (${at}, id) > (${after.at}, ${after.id}) and ${at} <= ${repair.startedAt} ${first}) as head`,
  );
  return sql`${joined(heads, ' union all ')} ${first}`;
}

/** Counts further rows. `counted` is undefined once there are no more. */
export async function countOn(tx: Queries, repair: Repair): Promise<{ count: number; counted?: Position }> {
  if (!repair.counted) return { count: 0 };
  const [last] = await tx.query<Position & { count: number }>(sql`
    with next as materialized (${nextRows(repair, repair.counted, COUNTED_A_BATCH)})
    select id, at, (select count(*) from next) as count from next order by at desc, id desc limit 1`);
  if (last?.count !== COUNTED_A_BATCH) return { count: last?.count ?? 0 };
  return { count: last.count, counted: { at: last.at, id: last.id } };
}

/** `after` is undefined once no row can be left: one that someone else changed first says nothing of the rest. */
export async function nextBatch(tx: Queries, repair: Repair): Promise<{ ids: string[]; after?: Position }> {
  const bytes = repair.action === 'backfill' ? revisionBytes(sql`submissions.revision_id`) : undefined;
  const rows = await tx.query<Position & { bytes: number }>(
    nextRows(repair, repair.after, BATCH_ROWS, bytes),
  );
  const batch = firstBatch(rows);
  const last = batch.at(-1);
  const isLast = !last || (rows.length < BATCH_ROWS && batch.length === rows.length);
  return { ids: batch.map(({ id }) => id), after: isLast ? undefined : { at: last.at, id: last.id } };
}

/** The next batch of a form's responses, oldest first and without spam. */
export function nextResponses(tx: Queries, formId: string, after: Position): ReturnType<typeof nextBatch> {
  return nextBatch(tx, {
    action: 'backfill',
    formId,
    destinationId: NIL,
    after,
    startedAt: Number.MAX_SAFE_INTEGER,
  });
}

export async function retryRows(tx: Queries, rows: Sql): Promise<string[]> {
  return [...(await bringForward(tx, rows)), ...(await requeueFailed(tx, rows))];
}

export function dismissRows(tx: Queries, rows: Sql, reason: Problem): Promise<string[]> {
  return skipDeliveries(tx, sql`${rows} and state = 'failed'`, reason);
}
