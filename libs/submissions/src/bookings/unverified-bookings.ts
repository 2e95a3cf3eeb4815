import { NOW, sql, type Queries, type Sql } from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import { isSeen, type Reach } from '@waybill/forms';

/** A scheduler's event usually comes within seconds of the browser's report. */
const VERIFIED_WITHIN = 10 * MINUTE;
/** Of all workspaces, which bounds the count's cost. */
const MOST_UNVERIFIED_READ = 2000;

/** For a row of `scheduler_webhooks`. Calendly disables a subscription that keeps failing, and tells us nothing. */
const unverifiedCount = (reach: Reach): Sql => sql`(select count(*) from (
    select submission_id from bookings
    where not verified and provider = scheduler_webhooks.provider and status <> 'moved'
      and booked_at > coalesce(last_event_at, scheduler_webhooks.created_at) and booked_at < ${NOW} - ${VERIFIED_WITHIN}
    order by booked_at desc limit ${MOST_UNVERIFIED_READ}) as unverified
  where (select workspace_id from forms where id = (select form_id from submissions where id = submission_id)
    and ${isSeen(sql`forms.id`, reach)}) = scheduler_webhooks.workspace_id)`;

/** By scheduler webhook: the bookings that browsers have reported since its last event, and that it has not confirmed. */
export async function countUnverifiedBookings(queries: Queries, reach: Reach): Promise<Map<string, number>> {
  const rows = await queries.query<{ id: string; count: number }>(
    sql`select id, ${unverifiedCount(reach)} as count from scheduler_webhooks where workspace_id = ${reach.workspaceId}`,
  );
  return new Map(rows.map(({ id, count }) => [id, count]));
}
