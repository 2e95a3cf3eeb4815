import { BATCH_ROWS, NOW, sql, toJson, type Queries, type Sql, type SqlQueries } from '@waybill/database';
import type { Problem } from '@waybill/domain';
import { IS_FAILED } from './delivery-counts';

// Each takes the condition that picks its rows, and returns the destination of every row that it changed.

/** No attempt is in flight. A row in flight is its worker's to settle. */
export const UNCLAIMED = sql`(lease_until is null or lease_until <= ${NOW})`;

export const LEASE_ENDED = sql`lease_token = null, lease_until = null, leased_revision_id = null`;

async function update(tx: SqlQueries, changes: Sql, where: Sql): Promise<string[]> {
  const rows = await tx.query<{ destination_id: string }>(
    sql`update deliveries set ${changes} where ${where} returning destination_id`,
  );
  return rows.map((row) => row.destination_id);
}

export function skipDeliveries(tx: SqlQueries, where: Sql, reason: Problem): Promise<string[]> {
  return update(
    tx,
    sql`state = 'skipped', problem = ${toJson(reason)}, detail = null, due_at = null,
      ${LEASE_ENDED}, changed_at = ${NOW}`,
    sql`${where} and ${UNCLAIMED}`,
  );
}

/** Failed rows go again, under the same key, with a fresh attempt budget. */
export function requeueFailed(tx: SqlQueries, where: Sql, dueAt: Sql = NOW): Promise<string[]> {
  return update(
    tx,
    sql`state = 'retrying', attempts_used = 0, times_brought_forward = 0, rate_limits = 0,
      budget_started_at = ${NOW}, due_at = ${dueAt}, changed_at = ${NOW}`,
    sql`${where} and ${IS_FAILED}`,
  );
}

/** A row that is already due or in flight keeps its place. */
export function bringForward(tx: Queries, where: Sql): Promise<string[]> {
  return update(tx, sql`due_at = ${NOW}`, sql`${where} and due_at > ${NOW}`);
}

/** One batch. */
export function skipPendingOf(tx: SqlQueries, destinationId: string, reason: Problem): Promise<string[]> {
  const batch = sql`select id from deliveries where destination_id = ${destinationId} and due_at is not null
    and ${UNCLAIMED} order by due_at limit ${BATCH_ROWS}`;
  return skipDeliveries(tx, sql`id in (${batch}) and due_at is not null`, reason);
}
