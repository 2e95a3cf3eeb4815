import { among, sql, type Flag, type Queries, type SqlQueries } from '@waybill/database';
import { currentBooking, type BookingEntry, type CurrentBooking } from '@waybill/domain';

/** By submission id. One without entries is absent. */
export async function bookingEntries(
  queries: SqlQueries,
  submissionIds: string[],
): Promise<Map<string, BookingEntry[]>> {
  const entries = new Map<string, BookingEntry[]>();
  if (submissionIds.length === 0) return entries;
  const rows = await queries.query<
    Omit<BookingEntry, 'verified'> & { submission_id: string; verified: Flag }
  >(sql`
    select submission_id, provider, external_id as "externalId", status, verified,
      starts_at as "startsAt", booked_at as "bookedAt", meeting_id as "meetingId", moves
    from bookings where submission_id ${among(submissionIds)}`);
  for (const { submission_id: id, ...row } of rows)
    entries.set(id, [...(entries.get(id) ?? []), { ...row, verified: Boolean(row.verified) }]);
  return entries;
}

export async function currentBookings(
  queries: Queries,
  submissionIds: string[],
): Promise<Map<string, CurrentBooking | null>> {
  const entries = await bookingEntries(queries, submissionIds);
  return new Map([...entries].map(([id, ofOne]) => [id, currentBooking(ofOne)]));
}
