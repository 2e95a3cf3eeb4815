import { Injectable } from '@nestjs/common';
import {
  among,
  BATCH_ROWS,
  Database,
  firstBatch,
  fromJson,
  inBatches,
  joinByKey,
  lockRows,
  NOW,
  ROW_BYTES,
  sql,
  Upkeep,
  type Json,
  type Queries,
} from '@waybill/database';
import { MINUTE, type AbandonedTrigger } from '@waybill/domain';
import { NIL } from 'uuid';
import { Dispatcher } from '../dispatch/dispatcher';
import { forgetExclusions, recordExclusions } from '../outbox/exclusions';
import { Payloads, readHeads, type SubmissionHead } from '../outbox/payloads';
import { queueDeliveries, queueWhereMissing, type NewDelivery } from '../outbox/queue-deliveries';
import { revisionBytes } from '../outbox/revisions';
import { KEEP_FROM_REMOVAL, loadRoutes, meetsCondition, type Route } from '../outbox/routing';
import { loadPastRows } from '../repair/past-deliveries';
import { CAN_BE_ABANDONED, watchesPartials } from './clocks';

interface Watcher {
  id: string;
  formId: string;
  abandoned: Json<AbandonedTrigger>;
  /** How long its oldest clock has run. */
  idleMs: number | null;
}

/** Turns the clocks that have run out into deliveries. */
@Injectable()
export class AbandonedResponses {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly payloads: Payloads,
    private readonly dispatcher: Dispatcher,
  ) {}

  /** While nothing is due, it costs one index probe for each destination that has the trigger. */
  async queueDue(signal?: AbortSignal): Promise<void> {
    let after: string = NIL;
    await inBatches(async (size) => {
      const watchers = await this.database.query<Watcher>(sql`
        select id, form_id as "formId", abandoned, ${NOW} -
          (select active_at from idle_clocks where destination_id = destinations.id order by active_at limit 1) as "idleMs"
        from destinations where abandoned is not null and id > ${after} order by id limit ${size}`);
      for (const watcher of watchers) {
        const waitMs = fromJson(watcher.abandoned).afterMinutes * MINUTE;
        if ((watcher.idleMs ?? 0) < waitMs) continue;
        await this.upkeep.repeat(async (tx) => !signal?.aborted && this.queueSome(tx, watcher, waitMs));
        this.dispatcher.wake(watcher.id);
      }
      after = watchers.at(-1)?.id ?? after;
      return signal?.aborted ? 0 : watchers.length;
    });
  }

  /** A clock is deleted in the transaction that queues its delivery, so only one worker ever does. */
  private async queueSome(tx: Queries, { id, formId }: Watcher, waitMs: number): Promise<boolean> {
    const isDue = sql`destination_id = ${id} and active_at <= ${NOW} - ${waitMs}`;
    const due = await tx.query<{ id: string; bytes: number }>(sql`
      select submissions.id, ${revisionBytes(sql`submissions.revision_id`)} + ${ROW_BYTES} as bytes
      from (select submission_id, active_at from idle_clocks where ${isDue} order by active_at limit ${BATCH_ROWS}) as due
      ${joinByKey('submissions', sql`submissions.id = due.submission_id`)} order by active_at`);
    if (due.length === 0) return false;
    const ids = firstBatch(due).map((row) => row.id);
    // In the order in which intake takes them. A respondent who is just completing comes either before or after.
    const heads = await readHeads(tx, ids, lockRows('submissions'));
    const route = (await loadRoutes(tx, [formId], KEEP_FROM_REMOVAL)).find((each) => each.id === id);
    const ended = await tx.query<{ submission_id: string }>(
      sql`delete from idle_clocks where submission_id ${among(ids)} and (${isDue}) is true returning submission_id`,
    );
    const unfinished = await tx.query<{ id: string }>(sql`
      select id from submissions where id ${among(ended.map((row) => row.submission_id))} and (${CAN_BE_ABANDONED}) is true`);
    const abandoned = new Set(unfinished.map((row) => row.id));
    if (route && watchesPartials(route))
      await this.queue(
        tx,
        route,
        heads.filter(({ submissionId }) => abandoned.has(submissionId)),
      );
    return true;
  }

  private async queue(tx: Queries, route: Route, heads: SubmissionHead[]): Promise<void> {
    const past = await loadPastRows(
      tx,
      route.id,
      heads.map(({ submissionId }) => submissionId),
    );
    const earlier = (id: string | null) =>
      past.get(id ?? '')?.filter(({ event }) => event === 'abandoned') ?? [];
    const untold = heads.filter(({ submissionId }) =>
      earlier(submissionId).every(({ state }) => state === 'skipped'),
    );
    // Answers are read only where a condition needs them.
    const tested = route.condition ? await this.payloads.withFacts(tx, untold) : [];
    const excluded = new Set(
      tested.flatMap((each) => (meetsCondition(route, each) ? [] : each.submissionId)),
    );
    const destinationId = route.id;
    const deliveries = untold.flatMap(({ submissionId, revisionId }): NewDelivery[] =>
      excluded.has(submissionId)
        ? []
        : [{ destinationId, submissionId, revisionId, event: 'abandoned', resend: 0 }],
    );
    // One that was skipped halfway resumes there, so that no recipient is mailed twice.
    const wasBegun = ({ submissionId }: NewDelivery) =>
      earlier(submissionId).some(({ progress }) => progress);
    await queueWhereMissing(tx, deliveries.filter(wasBegun));
    await queueDeliveries(
      tx,
      deliveries.filter((each) => !wasBegun(each)),
    );
    await forgetExclusions(tx, deliveries);
    await recordExclusions(
      tx,
      [...excluded].map((submissionId) => ({ submissionId, destinationId, phase: 'partial' })),
    );
  }
}
