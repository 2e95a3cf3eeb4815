import type { BookingChange } from '@waybill/contracts';
import {
  among,
  empty,
  given,
  joinByKey,
  newId,
  NOW,
  sql,
  type Queries,
  type Sql,
  type SqlQueries,
} from '@waybill/database';
import type { DeliveryEvent, DeliveryState } from '@waybill/domain';
import { insertChanges } from './booking-changes';

/** A test is due since the beginning of time, which puts it ahead of any backlog and out of the waiting count. */
export const TEST_DUE_AT = 0;

export interface NewDelivery {
  destinationId: string;
  submissionId: string | null;
  revisionId: string;
  event: DeliveryEvent;
  resend: number;
  /** The change of a booking that it tells of. */
  booking?: BookingChange;
}

const COLUMNS = {
  id: 'uuid',
  destination: 'uuid',
  submission: 'uuid',
  revision: 'uuid',
  event: 'text',
  resend: 'int',
} as const;

/** Further columns of the new rows, each with its value, which may refer to `given`. */
interface Marks {
  columns: Sql;
  values: Sql;
}

function asRows(deliveries: NewDelivery[]) {
  return deliveries.map(({ destinationId, submissionId, revisionId, event, resend }) => ({
    id: newId(),
    destination: destinationId,
    submission: submissionId,
    revision: revisionId,
    event,
    resend,
  }));
}

async function insert(tx: SqlQueries, deliveries: NewDelivery[], marks?: Marks): Promise<string[]> {
  if (deliveries.length === 0) return [];
  const rows = asRows(deliveries);
  await tx.query(sql`
    insert into deliveries (id, destination_id, submission_id, revision_id, event, resend, state, due_at,
      budget_started_at, queued_at, changed_at ${marks ? sql`, ${marks.columns}` : empty})
    select id, destination, submission, revision, event, resend, 'queued',
      case event when 'test' then ${TEST_DUE_AT} else ${NOW} end, ${NOW}, ${NOW}, ${NOW}
      ${marks ? sql`, ${marks.values}` : empty}
    from ${given(COLUMNS, rows)}`);
  if (deliveries.some(({ booking }) => booking)) {
    const changes = rows.flatMap((row, i) => {
      const booking = deliveries[i]?.booking;
      return booking ? { facts: JSON.stringify(booking), ...row } : [];
    });
    await insertChanges(tx, changes);
  }
  return rows.map(({ id }) => id);
}

/** Writes to the outbox. Wake each destination once the transaction has committed. */
export function queueDeliveries(tx: SqlQueries, deliveries: NewDelivery[]): Promise<string[]> {
  return insert(tx, deliveries);
}

/** For destinations that a person ticked. These go whatever the trigger and the condition say. */
export function queueChosen(tx: Queries, deliveries: NewDelivery[]): Promise<string[]> {
  return insert(tx, deliveries, { columns: sql`chosen`, values: sql`true` });
}

/** Rows of `deliveries` with the key of a row of `given`. */
const SAME_KEY = sql`submission_id = given.submission and destination_id = given.destination
  and deliveries.event = given.event and deliveries.resend = given.resend`;

const PROGRESS_WHEN_SKIPPED = sql`(select case state when 'skipped' then progress end from deliveries
  where ${SAME_KEY} order by queued_at desc, deliveries.id desc limit 1)`;

/**
 * For responses that were submitted before. They go only to the targets that lack them, and resume where a skipped
 * delivery stopped, so no step, such as a mail, is made twice.
 */
export async function queueWhereMissing(tx: SqlQueries, deliveries: NewDelivery[]): Promise<string[]> {
  if (deliveries.length === 0) return [];
  const earlier = await tx.query<{ id: string; state: DeliveryState }>(sql`
    select deliveries.id, state from ${given(COLUMNS, asRows(deliveries))} ${joinByKey('deliveries', SAME_KEY)}`);
  // As part of the query, the state could tempt a planner to read the destination's whole history.
  const delivered = earlier.filter(({ state }) => state === 'delivered');
  if (delivered.length > 0)
    await tx.query(
      sql`update deliveries set to_earlier_target = true where id ${among(delivered.map(({ id }) => id))}`,
    );
  return insert(tx, deliveries, {
    columns: sql`only_if_missing, progress`,
    values: sql`true, ${PROGRESS_WHEN_SKIPPED}`,
  });
}
