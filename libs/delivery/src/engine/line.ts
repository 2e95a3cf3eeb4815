// The line of a destination that sends in order: its pending rows, by when each was first queued.
import { sql, type Sql } from '@waybill/database';
import { IS_SCHEDULED } from '../outbox/parking';
import { TEST_DUE_AT } from '../outbox/queue-deliveries';

/**
 * The id of the oldest pending row, whether or not it is due or in flight. It takes two index probes. A queued row
 * has not changed since it was queued, so the history index orders those.
 */
export function headOfLine(destinationId: Sql): Sql {
  const first = (state: Sql, since: Sql) => sql`select * from (select id, queued_at from deliveries
    where destination_id = ${destinationId} and state = ${state} order by ${since}, id limit 1) as oldest`;
  return sql`(select id from (
    ${first(sql`'queued'`, sql`changed_at`)} union all ${first(sql`'retrying'`, sql`queued_at`)}) as heads
    order by queued_at, id limit 1)`;
}

/** The id of the only row that may be sent next. A test does not wait in line. */
export function nextInLine(destinationId: Sql): Sql {
  return sql`coalesce((select id from deliveries where destination_id = ${destinationId} and due_at = ${TEST_DUE_AT}
    order by due_at, id limit 1), ${headOfLine(destinationId)})`;
}

/** For a row of `destinations`: when its line can next move, if that is known. */
export const HEAD_DUE_AT = sql`(select case when due_at > ${TEST_DUE_AT} and ${IS_SCHEDULED} then due_at end
  from deliveries where id = ${headOfLine(sql`destinations.id`)})`;
