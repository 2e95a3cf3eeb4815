import { Injectable } from '@nestjs/common';
import { Refusal, type AnswerLine, type ResponseBooking, type SubmissionDetail } from '@waybill/contracts';
import { Database, sql, toTimestamp, type Queries } from '@waybill/database';
import {
  currentBookings,
  deliveriesOfResponse,
  destinationStatuses,
  holdingOtherAnswers,
  Payloads,
  whyNotQueued,
} from '@waybill/delivery';
import {
  answerOf,
  formatAnswer,
  plainLabel,
  strayLabel,
  unsentFilesKey,
  unsentFilesLabels,
} from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { findSubmission } from './find-submission';
import { FormHistory } from './form-history';
import { readRow, toSubmission, type StoredSubmission, type SubmissionRow } from './stored-submission';

function answerLines({ answers, fields }: StoredSubmission): AnswerLine[] {
  const notes = unsentFilesLabels(fields.values());
  // A note on files that did not arrive follows its question.
  const asked = [...fields.values()].flatMap((field) => {
    const note = unsentFilesKey(field);
    return notes.has(note) && answerOf(answers, note) ? [field.key, note] : field.key;
  });
  return [...new Set([...asked, ...Object.keys(answers)])].map((key) => {
    const field = fields.get(key);
    const text = formatAnswer(field, answerOf(answers, key));
    return {
      key,
      label: plainLabel(field?.label ?? notes.get(key) ?? '') || strayLabel(key),
      text: text || null,
      declared: field !== undefined,
    };
  });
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
    private readonly settings: Settings,
  ) {}

  detail(workspaceId: string, id: string): Promise<SubmissionDetail> {
    return this.database.snapshot(async (tx) => {
      const record = await findSubmission(tx, workspaceId, id);
      const { formId, spam, spamReason = null, honeypot = null, importedAt = null } = record;
      const [row] = await tx.query<SubmissionRow>(sql`
        select submissions.id, submissions.phase, created_at, revision_id,
          form_version, answers, utm, respondent, language, attribution, score, outcome, submitted_at
        from submissions join revisions on revisions.id = revision_id where submissions.id = ${id}`);
      if (!row) throw Refusal.notFound('response');
      const submission = readRow(
        row,
        await this.history.fieldsOf(tx, formId, row.form_version),
        this.settings.publicUrl,
      );
      return {
        ...toSubmission(submission, (await destinationStatuses(tx, [id])).get(id)),
        formId,
        spam,
        spamReason: spam ? spamReason : null,
        honeypot,
        importedAt: toTimestamp(importedAt),
        lines: answerLines(submission),
        booking: await bookingOf(tx, id),
        deliveries: await deliveriesOfResponse(tx, id),
        notQueued: spam ? [] : await whyNotQueued(tx, this.payloads, id),
        changedAfterDelivery: await holdingOtherAnswers(tx, row),
      };
    });
  }
}
