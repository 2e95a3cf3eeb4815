import { given, joined, sql, type Queries, type Sql } from '@waybill/database';
import { SKIP_REASONS } from '@waybill/domain';
import { countOf } from '../outbox/delivery-counts';

/** A destination's failed and waiting deliveries at one moment. */
export interface PastBacklog {
  id: string;
  destinationId: string;
  at: number;
  oldestFailureAt: number | null;
  /** It has not ended while a delivery that was queued by this time is still waiting. */
  owedUntil: number;
}

/** `incomplete`: nothing is owed any more, but some of it was dismissed, skipped, deleted or purged. */
export type BacklogEnding = 'arrived' | 'incomplete';

const BACKLOG = {
  backlog: 'uuid',
  destination: 'uuid',
  taken_at: 'bigint',
  failed_since: 'bigint',
  owed_until: 'bigint',
} as const;

function hasDelivery(condition: Sql): Sql {
  return sql`((select 1 from deliveries
    where destination_id = destinations.id and event <> 'test' and ${condition} limit 1) is not null)`;
}

/** The response behind a delivery that was skipped for these reasons has arrived by way of another. */
const ARRIVED_OTHERWISE = joined(
  [SKIP_REASONS.superseded, SKIP_REASONS.alreadyThere].map(
    ({ code }) => sql`coalesce(problem, '') like ${`%"code":"${code}"%`}`,
  ),
  ' or ',
);

/** A queued row has not changed since its wait began, so no newer one is read. */
const STILL_OWED = sql`${hasDelivery(sql`state = 'queued' and changed_at <= owed_until`)}
  or ${hasDelivery(sql`state = 'retrying' and queued_at <= owed_until`)}`;
const SKIPPED = hasDelivery(
  sql`state = 'skipped' and changed_at >= taken_at and queued_at <= taken_at and not (${ARRIVED_OTHERWISE})`,
);
/** Asked only of a destination without live failures, so each row that it finds has lost its response. */
const DELETED = hasDelivery(sql`state = 'failed' and changed_at >= failed_since and queued_at <= taken_at`);
const DELIVERED = hasDelivery(sql`state = 'delivered' and changed_at >= taken_at`);

/**
 * How each of these backlogs ended, by its id, for those that have. None has while its destination still has
 * failures or an unusable credential. What failed before `purgedBefore` may have been purged without a trace.
 */
export async function backlogEndings(
  queries: Queries,
  backlogs: PastBacklog[],
  purgedBefore: number,
): Promise<Map<string, BacklogEnding>> {
  const rows = backlogs.map(({ id, destinationId, at, oldestFailureAt, owedUntil }) => ({
    backlog: id,
    destination: destinationId,
    taken_at: at,
    failed_since: oldestFailureAt ?? at,
    owed_until: owedUntil,
  }));
  const found = await queries.query<{ backlog: string; ending: BacklogEnding | null }>(sql`
    select backlog, case
      when failed_since < ${purgedBefore} then 'incomplete'
      when ${countOf('failed')} > 0 then null
      when (select broken_at from connections where id = destinations.connection_id) is not null then null
      when ${STILL_OWED} then null
      when ${SKIPPED} or ${DELETED} or not ${DELIVERED} then 'incomplete'
      else 'arrived' end as ending
    from ${given(BACKLOG, rows)} cross join destinations where destinations.id = destination`);
  return new Map(found.flatMap(({ backlog, ending }) => (ending ? [[backlog, ending]] : [])));
}
