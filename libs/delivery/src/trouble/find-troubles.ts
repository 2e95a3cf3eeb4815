import { among, sql, type Queries } from '@waybill/database';
import { STALL_AFTER, type AlertReason } from '@waybill/domain';
import { isOnlyThrottledSince } from '../engine/waits';
import { countOf, ofFirstFailed } from '../outbox/delivery-counts';
import { AWAITS_ITS_TURN } from '../recovery/turns';

export interface Trouble {
  destinationId: string;
  reason: AlertReason;
  since: number;
}

interface TroubleRow {
  id: string;
  broken_at: number | null;
  backlog_since: number | null;
  stalled_since: number | null;
}

/** For a row of `destinations`. A queued row has not changed since its wait began, so the history index orders them. */
const WAITING_SINCE = sql`(select min(since) from (
  select (select budget_started_at from deliveries where destination_id = destinations.id and state = 'queued'
    and event <> 'test' order by changed_at limit 1) as since
  union all
  select (select budget_started_at from deliveries where destination_id = destinations.id and state = 'retrying'
    and event <> 'test' order by budget_started_at limit 1)) as waits)`;

function troubleFrom({ id: destinationId, broken_at, backlog_since, stalled_since }: TroubleRow): Trouble[] {
  const since = Math.min(...[broken_at, backlog_since, stalled_since].filter((at) => at !== null));
  if (since === Infinity) return [];
  const reason = broken_at !== null ? 'reconnect' : backlog_since !== null ? 'failed' : 'stalled';
  return [{ destinationId, reason, since }];
}

/** What is wrong with these destinations just now, for those where something is. One that is off has no trouble. */
export async function findTroubles(
  queries: Queries,
  destinationIds: string[],
  now: number,
): Promise<Trouble[]> {
  if (destinationIds.length === 0) return [];
  const stallLine = now - STALL_AFTER;
  const rows = await queries.query<TroubleRow>(sql`
    select id,
      (select broken_at from connections where id = destinations.connection_id) as broken_at,
      ${ofFirstFailed(sql`queued_at`)} as backlog_since,
      case
        when paused or ${countOf('failed')} > 0 or ${AWAITS_ITS_TURN} then null
        when (select 1 from deliveries where destination_id = destinations.id and state = 'delivered'
          and changed_at >= ${stallLine} and event <> 'test' limit 1) = 1 then null
        when ${isOnlyThrottledSince(stallLine)} then null
        when ${WAITING_SINCE} < ${stallLine} then ${WAITING_SINCE}
      end as stalled_since
    from destinations where id ${among(destinationIds)} and enabled`);
  return rows.flatMap(troubleFrom);
}
