import type { DestinationKindName } from '@waybill/contracts';
import { among, sql, type Json, type Queries, type Sql } from '@waybill/database';
import type { Problem, RetrySchedule } from '@waybill/domain';
import { countOf, ofFirst, ofFirstFailed } from '../../outbox/delivery-counts';
import { CONFIG_STAMP, type Stamped } from './origins';

/** How a destination stands just now. */
export interface Standing extends Stamped {
  formId: string;
  kind: DestinationKindName;
  enabled: boolean;
  paused: boolean;
  retry: RetrySchedule;
  failedCount: number;
  waitingCount: number;
  /** Since when its connection has been unusable. */
  brokenAt: number | null;
  /** A test counts here, since it too shows that the other side answers. */
  lastSuccessAt: number | null;
}

/** What is undelivered at a destination. */
export interface Undelivered {
  id: string;
  /** When the oldest of its failed or waiting deliveries was queued. */
  since: number | null;
  /** The latest of its failed and retrying deliveries. */
  deliveryId: string | null;
  problem: Json<Problem> | null;
  erredAt: number | null;
}

const RETRYING = sql`state = 'retrying'`;
const NEWEST = sql`changed_at desc, id desc`;

/** Reads counts and the ends of indexes, so its cost follows neither the backlogs nor the history. */
export function loadStandings(queries: Queries, destinationIds: string[]): Promise<Standing[]> {
  return queries.query(sql`
    select id, kind, form_id as "formId", connection_id as "connectionId", enabled, paused, retry,
      ${CONFIG_STAMP} as "configStamp", octet_length(sealed_config) as "configBytes",
      ${countOf('failed')} as "failedCount", ${countOf('waiting')} as "waitingCount",
      (select broken_at from connections where id = destinations.connection_id) as "brokenAt",
      ${ofFirst(sql`state = 'delivered'`, sql`changed_at`, NEWEST)} as "lastSuccessAt"
    from destinations where id ${among(destinationIds)}`);
}

/** A retry by hand changes a row and keeps its problem, so the time of the error is read from the attempt. */
export function loadUndelivered(queries: Queries, destinationIds: string[]): Promise<Undelivered[]> {
  const ofLatest = (column: Sql) => sql`(select ${column} from deliveries where id = latest_id)`;
  return queries.query(sql`
    with ends as materialized (
      select id, ${ofFirstFailed(sql`id`, NEWEST)} as failed_id, ${ofFirst(RETRYING, sql`id`, NEWEST)} as retrying_id,
        (select min(queued_at) from (
          select ${ofFirstFailed(sql`queued_at`)} as queued_at
          union all select ${ofFirst(RETRYING, sql`queued_at`, sql`budget_started_at`)}
          union all select ${ofFirst(sql`state = 'queued'`, sql`queued_at`, sql`changed_at`)}) as oldest) as since
      from destinations where id ${among(destinationIds)}),
    latest as materialized (
      select id as destination, since, case
        when (select changed_at from deliveries where id = retrying_id) > (select changed_at from deliveries where id = failed_id)
        then retrying_id else coalesce(failed_id, retrying_id) end as latest_id
      from ends)
    select destination as id, since, latest_id as "deliveryId", ${ofLatest(sql`problem`)} as problem,
      coalesce((select started_at + duration_ms from attempts where delivery_id = latest_id order by number desc limit 1),
        ${ofLatest(sql`changed_at`)}) as "erredAt"
    from latest`);
}
