// What delivery still owes of a response, which therefore must not expire.
import { sql, type Sql } from '@waybill/database';
import { IS_STILL_OWED, SETTLES } from './purged-failures';

/** The states are tested row by row: as a condition of their own, they could tempt a planner to read a whole backlog. */
function hasDelivery(which: Sql): Sql {
  return sql`exists (select 1 from deliveries where submission_id = submissions.id and (${which}) is true limit 1 offset 0)`;
}

/** "Send past responses" may be yet to reach it. */
const IS_BEING_BACKFILLED = sql`not submissions.spam and exists (
  select 1 from destinations cross join repairs
  where destinations.form_id = submissions.form_id and destination_id = destinations.id and action = 'backfill'
  limit 1 offset 0)`;

/** A destination takes such responses, may have lost a failure of that age, and shows no sign of having this one. */
const MAY_HAVE_FAILED_UNTRACED = sql`not submissions.spam and exists (
  select 1 from destinations cross join untraced_purges
  where destinations.form_id = submissions.form_id and untraced_purges.destination_id = destinations.id
    and coalesce(submissions.imported_at, submissions.created_at) < purged_before
    and triggers like '%"' || submissions.phase || '"%'
    and not exists (select 1 from receipts where submission_id = submissions.id
      and (destination_id = destinations.id and event = submissions.phase and (delivered or dismissed)) is true
      limit 1 offset 0)
    and not ${hasDelivery(sql`destination_id = destinations.id and event = submissions.phase and ${SETTLES}`)}
  limit 1 offset 0)`;

/**
 * For a row of `submissions`: why it must be kept, or null. As one statement it sees a failure either before its purge
 * or after it. Whatever queues a delivery locks the response first, so under that lock a null stays true.
 */
export const WHAT_IS_OWED = sql`case
  when ${hasDelivery(sql`state = 'failed'`)} then 'failed'
  when ${hasDelivery(sql`due_at is not null`)} or (${IS_BEING_BACKFILLED}) then 'waiting'
  when exists (select 1 from idle_clocks where submission_id = submissions.id limit 1 offset 0) then 'toBeAbandoned'
  when exists (select 1 from purged_failures where submission_id = submissions.id and ${IS_STILL_OWED} limit 1 offset 0)
    then 'purgedFailure'
  when ${MAY_HAVE_FAILED_UNTRACED} then 'unknownHistory'
  end`;
