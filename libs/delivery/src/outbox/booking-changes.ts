// The facts that a delivery tells of a booking. They are fixed when it is queued, so its key always means the same bytes.
import type { BookingChange, DestinationKindName } from '@waybill/contracts';
import {
  among,
  BATCH_ROWS,
  fromJson,
  given,
  sql,
  toTimestamp,
  type Flag,
  type Json,
  type Sql,
  type SqlQueries,
} from '@waybill/database';
import { changeSince, type CurrentBooking } from '@waybill/domain';

/** These keep a record in step with the booking, which they read as it stands. Every other kind is told of each change. */
export const SYNCING_KINDS: DestinationKindName[] = ['hubspot'];

export interface StoredChange {
  submissionId: string;
  destinationId: string;
  revisionId: string;
  resend: number;
  /** Null when they are damaged. */
  facts: BookingChange | null;
  /** It has arrived, may have, or still can. */
  isTold: boolean;
}

const COLUMNS = {
  id: 'uuid',
  destination: 'uuid',
  submission: 'uuid',
  revision: 'uuid',
  resend: 'int',
  facts: 'text',
} as const;

/** For a row of `booking_changes`. A receipt stands in for a delivery that has been purged. */
const IS_TOLD = sql`coalesce(
  (select state <> 'skipped' or attempts > 0 from deliveries where id = booking_changes.delivery_id),
  (select delivered from receipts where submission_id = booking_changes.submission_id
    and destination_id = booking_changes.destination_id and event = 'booking' and resend = booking_changes.resend),
  false)`;

/** For the row of `deliveries` with that name. */
export function tellsOfChange(delivery: Sql): Sql {
  return sql`exists (select 1 from booking_changes where delivery_id = ${delivery}.id limit 1 offset 0)`;
}

/** For a row of `deliveries`: the JSON of the change that it tells of, or null. */
export const ITS_CHANGE = sql`case event when 'booking'
  then (select facts from booking_changes where delivery_id = deliveries.id) end`;

export function readFacts(stored: Json<BookingChange> | null): BookingChange | null {
  try {
    return fromJson(stored);
  } catch {
    return null;
  }
}

export async function insertChanges(
  tx: SqlQueries,
  rows: {
    id: string;
    destination: string;
    submission: string | null;
    revision: string;
    resend: number;
    facts: string;
  }[],
): Promise<void> {
  await tx.query(sql`
    insert into booking_changes (delivery_id, destination_id, submission_id, revision_id, resend, facts)
    select * from ${given(COLUMNS, rows)}`);
}

/** Undefined when the delivery tells of none, and null when its facts are damaged. */
export async function changeOf(
  queries: SqlQueries,
  deliveryId: string,
): Promise<BookingChange | null | undefined> {
  const [row] = await queries.query<{ facts: Json<BookingChange> }>(
    sql`select facts from booking_changes where delivery_id = ${deliveryId}`,
  );
  return row && readFacts(row.facts);
}

/** Oldest first. */
export async function changesOf(queries: SqlQueries, submissionIds: string[]): Promise<StoredChange[]> {
  const rows = await queries.query<
    Omit<StoredChange, 'facts' | 'isTold'> & { facts: Json<BookingChange>; told: Flag }
  >(sql`
    select submission_id as "submissionId", destination_id as "destinationId", revision_id as "revisionId", resend,
      facts, ${IS_TOLD} as told
    from booking_changes where submission_id ${among(submissionIds)} order by resend`);
  return rows.map(({ facts, told, ...row }) => ({ facts: readFacts(facts), isTold: Boolean(told), ...row }));
}

/** Whether any change before this one has gone to the destination. */
export async function wasToldBefore(
  queries: SqlQueries,
  { destinationId, submissionId, resend }: Pick<StoredChange, 'destinationId' | 'submissionId' | 'resend'>,
): Promise<boolean> {
  const changes = await changesOf(queries, [submissionId]);
  return changes.some((each) => each.destinationId === destinationId && each.resend < resend && each.isTold);
}

/** Says whether more may be left. */
export async function deleteSomeChanges(tx: SqlQueries, destinationId: string): Promise<boolean> {
  const batch = sql`select delivery_id from booking_changes where destination_id = ${destinationId} limit ${BATCH_ROWS}`;
  const deleted = await tx.query(
    sql`delete from booking_changes where delivery_id in (${batch}) returning 1`,
  );
  return deleted.length === BATCH_ROWS;
}

/** The next change for a destination that was last told `told`. Where there is no news, it says the last thing again. */
export function nextChange(
  told: BookingChange | null,
  booking: CurrentBooking,
  resend: number,
): { facts: BookingChange; isNews: boolean } | null {
  const before = told && {
    externalId: told.id,
    status: told.status,
    startsAt: told.startsAt === null ? null : Date.parse(told.startsAt),
  };
  const change = changeSince(before, booking);
  const stamp = { sequence: resend + 1, changedAt: toTimestamp(Date.now()) };
  if (!change) return told && { facts: { ...told, ...stamp }, isNews: false };
  const facts = {
    change,
    ...stamp,
    provider: booking.provider,
    id: booking.externalId,
    status: booking.status,
    startsAt: toTimestamp(booking.startsAt),
    previousStartsAt: change === 'moved' ? (told?.startsAt ?? null) : null,
    bookedAt: toTimestamp(booking.bookedAt),
    verified: booking.verified,
  };
  return { facts, isNews: true };
}
