import { Injectable } from '@nestjs/common';
import type { Position } from '@waybill/contracts';
import {
  among,
  BATCH_ROWS,
  Database,
  firstBatch,
  joinByKey,
  lockRows,
  NOW,
  sql,
  type Flag,
  type Queries,
  type Sql,
} from '@waybill/database';
import type { DeliveryRecords, SentResponse, SentResponses } from '@waybill/destinations';
import type { CurrentBooking } from '@waybill/domain';
import { NIL } from 'uuid';
import { currentBookings } from '../outbox/bookings';

type Destination = { id: string; formId: string };

interface SentRow {
  id: string;
  created_at: number;
  /** The revision that reached the destination, if one did. */
  revision_id: string | null;
  booked: Flag;
  bytes: number;
}

/** The form's next responses, with what the destination got of each. A delivery with progress has written something. */
function nextResponses(tx: Queries, { id, formId }: Destination, after: Position | null): Promise<SentRow[]> {
  const its = sql`submission_id = submissions.id and destination_id = ${id}`;
  return tx.query<SentRow>(sql`
    select sent.*, coalesce(octet_length(answers) + octet_length(utm), 0) as bytes from (
      select id, created_at,
        coalesce(
          (select revision_id from deliveries where ${its} and (state = 'delivered' or progress is not null) is true
            order by queued_at desc limit 1),
          (select submissions.revision_id from receipts where ${its} and delivered limit 1)) as revision_id,
        exists (select 1 from deliveries where ${its} and event = 'booking' and state <> 'skipped' limit 1 offset 0)
          or exists (select 1 from receipts where ${its} and event = 'booking' limit 1 offset 0) as booked
      from submissions where form_id = ${formId} and spam = ${false} and (created_at, id) > (${after?.at ?? -1}, ${after?.id ?? NIL})
      order by created_at, id limit ${BATCH_ROWS} ${lockRows('submissions')}
    ) as sent ${joinByKey('revisions', sql`revisions.id = sent.revision_id`, 'left')}
    order by sent.created_at, sent.id`);
}

@Injectable()
export class StoredDeliveryRecords implements DeliveryRecords {
  constructor(private readonly database: Database) {}

  isInFlight(deliveryId: Sql): Sql {
    return sql`exists (select 1 from deliveries where deliveries.id = ${deliveryId} and lease_until > ${NOW})`;
  }

  currentBookings(submissionIds: string[]): Promise<Map<string, CurrentBooking | null>> {
    return currentBookings(this.database, submissionIds);
  }

  async sentTo(tx: Queries, destination: Destination, after: Position | null): Promise<SentResponses | null> {
    const batch = firstBatch(await nextResponses(tx, destination, after));
    const last = batch.at(-1);
    if (!last) return null;
    const booked = new Set(batch.filter((row) => row.booked).map(({ id }) => id));
    const revisions = await tx.query<Omit<SentResponse, 'booked'>>(sql`
      select submission_id as "submissionId", phase, answers, utm, respondent, language, attribution, score, outcome,
        submitted_at as "submittedAt"
      from revisions where id ${among(batch.flatMap((row) => row.revision_id ?? []))}`);
    return {
      responses: revisions.map((revision) => ({ ...revision, booked: booked.has(revision.submissionId) })),
      last: { at: last.created_at, id: last.id },
    };
  }
}
