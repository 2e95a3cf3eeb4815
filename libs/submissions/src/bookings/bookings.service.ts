import { Injectable } from '@nestjs/common';
import { Refusal, type BookingReportResult, type BrowserReport } from '@waybill/contracts';
import { Database, given, lockRows, sql, type Flag, type Queries } from '@waybill/database';
import { bookingEntries, Dispatcher, Payloads, queueBookingChange } from '@waybill/delivery';
import { currentBooking, isNews, withReport, type BookingEntry, type BookingReport } from '@waybill/domain';
import { BookingTokens } from './booking-tokens';
import { UnmatchedReports } from './unmatched-reports';

/** Bounds what a token's holder can store, and have delivered. */
const MOST_BROWSER_ENTRIES = 10;

interface Owner {
  form_id: string;
  workspace_id: string;
}

const ENTRY = {
  provider: 'text',
  external_id: 'text',
  status: 'text',
  verified: 'boolean',
  starts_at: 'bigint',
  booked_at: 'bigint',
  meeting_id: 'text',
  moves: 'int',
} as const;

async function replaceEntries(tx: Queries, submissionId: string, entries: BookingEntry[]): Promise<void> {
  const rows = entries.map(({ externalId, startsAt, bookedAt, meetingId, moves, ...rest }) => ({
    ...rest,
    external_id: externalId,
    starts_at: startsAt,
    booked_at: bookedAt,
    meeting_id: meetingId ?? null,
    moves: moves ?? null,
  }));
  await tx.query(sql`delete from bookings where submission_id = ${submissionId}`);
  await tx.query(sql`
    insert into bookings (submission_id, provider, external_id, status, verified, starts_at, booked_at, meeting_id, moves)
    select ${submissionId}, given.* from ${given(ENTRY, rows)}`);
}

/** Takes in what browsers and schedulers say of bookings. A change and its deliveries commit together. */
@Injectable()
export class BookingsService {
  constructor(
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly payloads: Payloads,
    private readonly tokens: BookingTokens,
    private readonly unmatched: UnmatchedReports,
  ) {}

  /** Also on a form that has closed since: the meeting is booked all the same. */
  async reportFromBrowser(formId: string, request: BrowserReport): Promise<BookingReportResult> {
    const { token, provider, id, status, startsAt, replaces } = request;
    const submissionId = this.tokens.read(token, provider);
    if (!submissionId) throw Refusal.invalidField('token', 'This is not a booking token for that scheduler.');
    const report = {
      provider,
      externalId: id,
      status,
      verified: false,
      startsAt: startsAt ?? null,
      bookedAt: Date.now(),
      replaces: replaces ?? undefined,
    };
    const owner = await this.record(submissionId, report, ({ form_id }) => form_id === formId);
    if (!owner) throw Refusal.notFound('response');
    await this.matchWaiting(owner.workspace_id, report);
    return { submissionId };
  }

  /** A scheduler tells of every booking in the account. One that no response of this workspace led to is dropped. */
  async reportFromScheduler(workspaceId: string, report: BookingReport, token?: string): Promise<void> {
    const named = token && this.tokens.read(token, report.provider);
    const holders = named ? [named] : await this.holdersOf(workspaceId, report);
    if (holders.length > 0) await this.recordForAll(workspaceId, holders, report);
    // The event with the token may be on its way still, or have been stored since we looked.
    else await this.unmatched.keep(workspaceId, report);
    await this.matchWaiting(workspaceId, report);
  }

  /** Takes in the events that overtook this report, and those that they in turn lead to. */
  private async matchWaiting(workspaceId: string, known: BookingReport): Promise<void> {
    for (const { id, report } of await this.unmatched.relatedTo(workspaceId, known)) {
      const holders = await this.holdersOf(workspaceId, report);
      if (holders.length === 0) continue;
      await this.recordForAll(workspaceId, holders, report);
      await this.unmatched.forget(workspaceId, id, report);
      await this.matchWaiting(workspaceId, report);
    }
  }

  private async recordForAll(
    workspaceId: string,
    submissionIds: string[],
    report: BookingReport,
  ): Promise<void> {
    for (const submissionId of submissionIds)
      await this.record(submissionId, report, (owner) => owner.workspace_id === workspaceId);
  }

  /** Most events after the first come without the token. Any browser can claim an id, so a verified holder wins. */
  private async holdersOf(workspaceId: string, report: BookingReport): Promise<string[]> {
    const { provider, externalId, replaces, meetingId, moves } = report;
    // Only a move continues a meeting: the dates of a recurring one may share its id too.
    const moved = moves ? (meetingId ?? null) : null;
    const holders = await this.database.query<{ submission_id: string; verified: Flag }>(sql`
      select submission_id, verified from bookings
      where (external_id in (${externalId}, ${replaces ?? externalId}) or meeting_id = ${moved}) and provider = ${provider}
        and (select workspace_id from forms where id = (select form_id from submissions where id = submission_id)) = ${workspaceId}`);
    const verified = holders.filter((holder) => holder.verified);
    return [...new Set((verified.length > 0 ? verified : holders).map((holder) => holder.submission_id))];
  }

  /** Null when the response is gone, or is not the reporter's. */
  private async record(
    submissionId: string,
    report: BookingReport,
    mayReport: (owner: Owner) => boolean,
  ): Promise<Owner | null> {
    const recorded = await this.database.transaction(async (tx) => {
      const [submission] = await tx.query<Owner & { spam: Flag }>(sql`
        select form_id, spam, (select workspace_id from forms where id = form_id) as workspace_id
        from submissions where id = ${submissionId} ${lockRows('submissions')}`);
      if (!submission || !mayReport(submission)) return null;

      const before = (await bookingEntries(tx, [submissionId])).get(submissionId) ?? [];
      const after = withReport(before, report);
      if (after.filter(({ verified }) => !verified).length > MOST_BROWSER_ENTRIES)
        throw new Refusal(
          409,
          `A browser can report at most ${MOST_BROWSER_ENTRIES} bookings for a response.`,
        );
      await replaceEntries(tx, submissionId, after);

      const isOwed = !submission.spam && isNews(currentBooking(before), currentBooking(after));
      const [response] = isOwed ? await this.payloads.lockLatest(tx, [submissionId]) : [];
      return { owner: submission, toWake: response ? await queueBookingChange(tx, response) : [] };
    });
    this.dispatcher.wakeAll(recorded?.toWake ?? []);
    return recorded?.owner ?? null;
  }
}
