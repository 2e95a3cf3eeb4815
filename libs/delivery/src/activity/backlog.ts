import { among, byWeight, ROW_BYTES, sql, type Queries, type Sql } from '@waybill/database';
import { dominantHealth, type DeliveryCounts, type Health } from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';
import { HEAD_DUE_AT } from '../engine/line';
import { countOf, ofFirstFailed } from '../outbox/delivery-counts';
import { EXCLUDED_COUNT } from '../outbox/exclusions';
import { IS_SCHEDULED } from '../outbox/parking';
import { TEST_DUE_AT } from '../outbox/queue-deliveries';

/** A destination's figures. Tests count toward none of them. */
export interface Backlog extends DeliveryCounts {
  id: string;
  skippedCount: number;
  excludedCount: number;
  backlogSince: number | null;
  oldestFailureAt: number | null;
  nextDueAt: number | null;
}

const DELIVERED = sql`(select coalesce(sum(delivered), 0) from delivery_days where destination_id = destinations.id)`;

/** Reads counts, day buckets and the ends of indexes, so its cost follows neither the backlog nor the history. */
export function loadBacklogs(queries: Queries, destinationIds: string[]): Promise<Backlog[]> {
  return queries.query<Backlog>(sql`
    select id, ${countOf('failed')} as "failedCount", ${countOf('waiting')} as "waitingCount",
      ${countOf('skipped')} as "skippedCount", ${DELIVERED} as "deliveredCount", ${EXCLUDED_COUNT} as "excludedCount",
      ${ofFirstFailed(sql`queued_at`)} as "backlogSince",
      ${ofFirstFailed(sql`changed_at`)} as "oldestFailureAt",
      case when ordered then ${HEAD_DUE_AT}
        else (select due_at from deliveries where destination_id = destinations.id and due_at > ${TEST_DUE_AT}
          and ${IS_SCHEDULED} order by due_at limit 1) end as "nextDueAt"
    from destinations where id ${among(destinationIds)}`);
}

export interface FormHealth {
  health: Health;
  destinationCount: number;
  failedCount: number;
  lastFailureAt: number | null;
}

const NO_DESTINATIONS: FormHealth = {
  health: 'no_activity',
  destinationCount: 0,
  failedCount: 0,
  lastFailureAt: null,
};

/** The returned function sums up the destinations of one of these forms, or those of them that meet `only`. */
export async function healthOfForms(
  queries: Queries,
  formIds: string[],
  only: Sql = sql`true`,
): Promise<(formId: string) => FormHealth> {
  const sizes = await queries.query<{ form_id: string; count: number }>(
    sql`select form_id, count(*) as count from destinations where form_id ${among(formIds)} group by form_id`,
  );
  const healths = new Map<string, FormHealth>();
  for (const forms of byWeight(sizes, ({ count }) => count * ROW_BYTES)) {
    if (healths.size > 0) await ownTurn();
    const rows = await queries.query<DeliveryCounts & Omit<FormHealth, 'health'> & { formId: string }>(sql`
      select form_id as "formId", count(*) as "destinationCount", sum(${countOf('failed')}) as "failedCount",
        sum(${countOf('waiting')}) as "waitingCount", sum(${DELIVERED}) as "deliveredCount",
        max(${ofFirstFailed(sql`changed_at`, sql`changed_at desc`)}) as "lastFailureAt"
      from destinations where form_id ${among(forms.map((form) => form.form_id))} and ${only} group by form_id`);
    for (const row of rows) {
      const { formId, destinationCount, failedCount, lastFailureAt } = row;
      healths.set(formId, { health: dominantHealth(row), destinationCount, failedCount, lastFailureAt });
    }
  }
  return (formId) => healths.get(formId) ?? NO_DESTINATIONS;
}
