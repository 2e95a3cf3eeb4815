import { Injectable } from '@nestjs/common';
import {
  Refusal,
  type AnswerLine,
  type ResponseBooking,
  type SpamReason,
  type SubmissionDetail,
} from '@waybill/contracts';
import { Database, sql, toTimestamp, type Queries } from '@waybill/database';
import {
  currentBookings,
  Payloads,
  toDeliveryRow,
  whyNotQueued,
  type StoredDelivery,
} from '@waybill/delivery';
import { withPresentAdvice } from '@waybill/destinations';
import { answerOf, formatAnswer } from '@waybill/domain';
import { destinationStatuses } from './delivery-states';
import { findSubmission } from './find-submission';
import { FormHistory } from './form-history';
import { readRow, toSubmission, type StoredSubmission, type SubmissionRow } from './stored-submission';

const DELIVERIES_SHOWN = 200;

function answerLines({ answers, fields }: StoredSubmission): AnswerLine[] {
  return [...new Set([...fields.keys(), ...Object.keys(answers)])].map((key) => {
    const field = fields.get(key);
    const text = formatAnswer(field, answerOf(answers, key));
    return { key, label: field?.label || key, text: text || null, declared: field !== undefined };
  });
}

/** Goes by what attempts sent, because a resubmit moves a delivery in flight on to answers that it never carried. */
async function holdingOtherAnswers(tx: Queries, { id, phase, answers }: SubmissionRow): Promise<string[]> {
  const arrivals = await tx.query<{ destination_id: string; changed: unknown }>(sql`
    select destination_id, (select answers <> ${answers} from revisions where id = attempts.revision_id) as changed
    from deliveries cross join attempts
    where submission_id = ${id} and event = ${phase} and delivery_id = deliveries.id and outcome = 'delivered'
    order by started_at, resend`);
  const latest = new Map(arrivals.map((arrival) => [arrival.destination_id, arrival.changed]));
  return [...latest].flatMap(([destinationId, changed]) => (changed ? [destinationId] : []));
}

async function bookingOf(tx: Queries, submissionId: string): Promise<ResponseBooking | null> {
  const booking = (await currentBookings(tx, [submissionId])).get(submissionId);
  if (!booking) return null;
  const { externalId, startsAt, bookedAt, ...rest } = booking;
  return { ...rest, id: externalId, startsAt: toTimestamp(startsAt), bookedAt: toTimestamp(bookedAt) };
}

@Injectable()
export class DrawerService {
  constructor(
    private readonly database: Database,
    private readonly history: FormHistory,
    private readonly payloads: Payloads,
  ) {}

  detail(workspaceId: string, id: string): Promise<SubmissionDetail> {
    return this.database.snapshot(async (tx) => {
      const { formId, spam } = await findSubmission(tx, workspaceId, id);
      const [row] = await tx.query<
        SubmissionRow & { spam_reason: SpamReason | null; honeypot: string | null }
      >(sql`
        select submissions.id, submissions.phase, spam_reason, honeypot, created_at, revision_id,
          form_version, answers, utm, score, outcome, submitted_at
        from submissions join revisions on revisions.id = revision_id where submissions.id = ${id}`);
      if (!row) throw Refusal.notFound('response');
      const submission = readRow(row, await this.history.fieldsOf(tx, formId, row.form_version));
      const deliveries = await tx.query<StoredDelivery & { held_until: number | null }>(sql`
        select deliveries.*, (select held_until from destinations where id = destination_id) as held_until
        from deliveries where submission_id = ${id} order by queued_at desc, id desc limit ${DELIVERIES_SHOWN}`);
      return {
        ...toSubmission(submission, (await destinationStatuses(tx, [id])).get(id)),
        formId,
        spam,
        spamReason: spam ? row.spam_reason : null,
        honeypot: row.honeypot,
        lines: answerLines(submission),
        booking: await bookingOf(tx, id),
        deliveries: (await withPresentAdvice(tx, deliveries.reverse())).map((delivery) =>
          toDeliveryRow(delivery, delivery.held_until),
        ),
        notQueued: spam ? [] : await whyNotQueued(tx, this.payloads, id),
        changedAfterDelivery: await holdingOtherAnswers(tx, row),
      };
    });
  }
}
