import { given, greatest, NOW, sql, type SqlQueries } from '@waybill/database';
import { RECOVERY_RATE, SECOND } from '@waybill/domain';
import { isSeen, type Reach } from '@waybill/forms';
import { keepFromRemoval } from './change-destinations';

/** What is to be parked: failed and waiting deliveries that were first queued from `since` on, or what a pause holds. */
export type RecoveryOrder = { action: 'retry'; since: number } | { action: 'resume' };

const COLUMNS = { enrolled: 'uuid', origin_now: 'text' } as const;

/** A new recovery counts its progress from nothing, but one that joins another adds to it. */
export async function forgetFinished(tx: SqlQueries, reach: Reach): Promise<void> {
  const { workspaceId } = reach;
  const going = sql`select 1 from recoveries join destinations on destinations.id = destination_id
    where workspace_id = ${workspaceId} and origin is not null and (resuming or not paused)`;
  // One that runs only in hidden forms is not joined, and keeps its own count.
  const isOwn = isSeen(sql`(select form_id from destinations where id = destination_id)`, reach);
  await tx.query(sql`
    delete from recoveries where workspace_id = ${workspaceId} and origin is null
      and not exists (${going} and ${isSeen(sql`form_id`, reach)}) and (${isOwn} or not exists (${going}))`);
}

/**
 * Records the order for a batch of destinations, each with its origin. Whoever gives it believes that the receiver is
 * back, so what earlier failures have slowed starts afresh.
 */
export async function enrol(
  tx: SqlQueries,
  workspaceId: string,
  origins: [destinationId: string, origin: string][],
  order: RecoveryOrder,
): Promise<void> {
  await keepFromRemoval(
    tx,
    origins.map(([id]) => id),
  );
  const rows = given(
    COLUMNS,
    origins.map(([enrolled, origin]) => ({ enrolled, origin_now: origin })),
  );
  // This also locks each pace, so that none is removed as finished before its new recoveries can be seen.
  await tx.query(sql`
    insert into recovery_paces (origin, rate, credit, stepped_at, resting_until, released)
    select origin_now, ${RECOVERY_RATE.first}, 0, ${NOW} - ${SECOND}, 0, '[]' from ${rows}
    where true group by origin_now order by origin_now
    on conflict (origin) do update set rate = ${greatest(sql`recovery_paces.rate`, sql`excluded.rate`)}`);
  await tx.query(sql`
    insert into recoveries
      (destination_id, workspace_id, origin, asked_at, retry_since, resuming, total, remaining, turn_at, strikes)
    select id, ${workspaceId}, origin_now, ${NOW}, ${order.action === 'retry' ? order.since : null},
      ${order.action === 'resume'}, 0, 0, ${NOW}, 0
    from ${rows} cross join destinations where id = enrolled order by id
    on conflict (destination_id) do update
    set origin = excluded.origin, asked_at = excluded.asked_at, turn_at = excluded.turn_at, strikes = 0,
      resuming = recoveries.resuming or excluded.resuming, retry_after = null,
      retry_since = case when recoveries.retry_since < excluded.retry_since then recoveries.retry_since
        else coalesce(excluded.retry_since, recoveries.retry_since) end`);
}
