// What "In order" and the rate limits keep waiting, for those who report on deliveries.
import type { DeliveryRow } from '@waybill/contracts';
import {
  among,
  joinByKey,
  NOW,
  sql,
  toTimestamp,
  type Flag,
  type Sql,
  type SqlQueries,
} from '@waybill/database';
import { isPending } from '@waybill/domain';
import { ofFirst } from '../outbox/delivery-counts';
import { UNCLAIMED } from '../outbox/change-state';
import { headOfLine } from './line';

interface Wait {
  id: string;
  behindAnother: Flag | null;
  throttledUntil: number | null;
}

/** Says of each row that is kept waiting why it is. Nobody can tell when a row behind another will go. */
export async function withWaits<Row extends DeliveryRow>(queries: SqlQueries, rows: Row[]): Promise<Row[]> {
  const pendingIds = rows.filter(({ status }) => isPending(status)).map(({ id }) => id);
  if (pendingIds.length === 0) return rows;
  const waits = await queries.query<Wait>(sql`
    select waiting.id,
      case when ordered and event <> 'test' then waiting.id <> ${headOfLine(sql`destinations.id`)} end as "behindAnother",
      case when throttled_until > ${NOW} and throttled_until > due_at then throttled_until end as "throttledUntil"
    from deliveries as waiting ${joinByKey('destinations', sql`destinations.id = destination_id`)}
    where waiting.id ${among(pendingIds)} and ${UNCLAIMED}`);
  const byId = new Map(waits.map((wait) => [wait.id, wait]));
  return rows.map((row) => {
    const { behindAnother, throttledUntil } = byId.get(row.id) ?? {};
    if (behindAnother) return { ...row, waitsFor: 'earlier_delivery', nextAttemptAt: null };
    if (!throttledUntil || throttledUntil < Date.parse(row.nextAttemptAt ?? '')) return row;
    return { ...row, waitsFor: 'rate_limit', nextAttemptAt: toTimestamp(throttledUntil) };
  });
}

const latest = (column: Sql, state: Sql) =>
  ofFirst(sql`state = ${state} and event <> 'test'`, column, sql`changed_at desc, id desc`);
/** A row that a person has just requeued is retrying too, but has used nothing. */
const FAILED_ATTEMPT_AT = sql`case when rate_limits > 0 or attempts_used > case when lease_token is null then 0 else 1 end
  then changed_at end`;

/**
 * For a row of `destinations`: a rate limit has kept it waiting since that time, and its latest attempt did not
 * fail. So a slow limit is no stall, and yet hides no outage.
 */
export function isOnlyThrottledSince(time: number): Sql {
  return sql`(throttled_until >= ${time} and coalesce(${latest(FAILED_ATTEMPT_AT, sql`'retrying'`)}, 0)
    <= coalesce(${latest(sql`changed_at`, sql`'delivered'`)}, 0))`;
}
