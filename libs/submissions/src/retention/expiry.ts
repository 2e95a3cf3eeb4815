import { Injectable } from '@nestjs/common';
import { record } from '@waybill/audit';
import type { Position, RetentionTimes } from '@waybill/contracts';
import {
  Database,
  fromJson,
  isUnavailable,
  newId,
  NOW,
  sql,
  toJson,
  Upkeep,
  type Json,
} from '@waybill/database';
import { HOUR } from '@waybill/domain';
import { log } from '@waybill/settings';
import { giveWay } from '../insights/give-way';
import { Erasure } from '../responses/erasure';
import { daysFor, GROUPS, TIMES, timesOf, type Group } from './times';
import { uncountAnswers } from './uncount-answers';
import { expiredAmong, judgeNext, START } from './verdicts';

/** Of the responses that earlier runs kept, a run looks at about this many in each group, and the next goes on. */
const KEPT_A_RUN = 5000;

/** All forms run on the hour, so that on SQLite one scrub of the file follows them all. */
const NEXT_HOUR = sql`(${NOW} / ${HOUR} + 1) * ${HOUR}`;
/** A run that is further off than that was planned before the clock went back. */
const IS_DUE = sql`(next_run_at <= ${NOW} or next_run_at > ${NOW} + ${HOUR})`;

interface Reach {
  /** Every response up to here has been judged once. */
  judged: Position;
  /** Those of them that were kept have been judged again up to here. */
  rejudged: Position;
}

interface Run {
  id: string;
  formId: string;
  workspaceId: string;
  times: RetentionTimes;
  progress: Partial<Record<Group, Reach>>;
  removed: number;
  signal?: AbortSignal;
}

/** Removes the responses that are past their form's time. */
@Injectable()
export class Expiry {
  constructor(
    private readonly database: Database,
    private readonly erasure: Erasure,
    private readonly upkeep: Upkeep,
  ) {}

  async removeDue(signal?: AbortSignal): Promise<void> {
    const due = await this.database.query<{ formId: string }>(
      sql`select form_id as "formId" from form_retention where ${IS_DUE} order by next_run_at`,
    );
    let removed = 0;
    for (const { formId } of due) {
      const run = signal?.aborted ? undefined : await this.claim(formId, signal);
      if (!run) continue;
      try {
        for (const group of GROUPS) if (daysFor(group, run.times) !== null) await this.goThrough(run, group);
      } catch (error) {
        if (isUnavailable(error)) throw error;
        log.error({ formId, err: error }, 'expired responses could not be removed');
      }
      removed += run.removed;
    }
    if (removed > 0) await this.upkeep.wipeErasedRows();
  }

  /** One worker gets a form's run. Should it last into the next hour, whoever gets that one takes over. */
  private async claim(formId: string, signal?: AbortSignal): Promise<Run | undefined> {
    const id = newId();
    const [row] = await this.database.query<
      RetentionTimes & { workspaceId: string; progress: Json<Run['progress']> }
    >(sql`
      update form_retention set run_id = ${id}, next_run_at = ${NEXT_HOUR} where form_id = ${formId} and ${IS_DUE}
      returning ${TIMES}, progress, (select workspace_id from forms where id = ${formId}) as "workspaceId"`);
    if (!row) return undefined;
    const { workspaceId, progress, ...times } = row;
    return { id, formId, workspaceId, times, progress: fromJson(progress), removed: 0, signal };
  }

  /** Takes a bounded share of what earlier runs kept, then all that has come of age since. */
  private async goThrough(run: Run, group: Group): Promise<void> {
    const reach = (run.progress[group] ??= { judged: START, rejudged: START });
    for (let kept = 0, areMore = true; areMore && kept < KEPT_A_RUN;) {
      const batch = await this.removeNext(run, group, reach.rejudged, reach.judged);
      if (!batch) return;
      areMore = batch.areMore;
      reach.rejudged = areMore ? batch.last : START;
      kept += batch.kept;
    }
    for (let areMore = true; areMore;) {
      const batch = await this.removeNext(run, group, reach.judged);
      if (!batch) return;
      areMore = batch.areMore;
      reach.judged = batch.last;
    }
    await this.saveProgress(run);
  }

  /** Undefined once the run must stop. */
  private async removeNext(run: Run, group: Group, after: Position, upTo?: Position) {
    const { formId, times, signal } = run;
    if (!(await this.saveProgress(run)) || signal?.aborted) return undefined;
    const started = performance.now();
    const { judged, passed, last, areMore } = await judgeNext(
      this.database,
      { formId, group, times },
      after,
      upTo,
    );
    const expired = judged.flatMap(({ id, verdict }) => (verdict === 'expired' ? id : []));
    if (expired.length > 0) run.removed += await this.remove(run, group, expired);
    if (areMore) await giveWay(performance.now() - started, signal);
    return { last, areMore, kept: passed - expired.length };
  }

  private async remove({ formId, workspaceId }: Run, group: Group, ids: string[]): Promise<number> {
    const { responseIds } = await this.erasure.deleteInBatches(formId, ids, {
      only: async (tx, locked) => expiredAmong(tx, await timesOf(tx, formId), locked),
      onlyTheirOwnLinks: true,
      async onErasing(tx, expired) {
        await uncountAnswers(tx, formId, expired);
        await record(tx, { workspaceId, userId: null, name: 'Waybill' }, 'responses.expired', {
          formId,
          details: { count: expired.length, kind: group },
        });
      },
    });
    return responseIds.length;
  }

  /** False once the times have been changed, or another run has begun. */
  private async saveProgress({ id, formId, progress }: Run): Promise<boolean> {
    const saved = await this.database.query(sql`
      update form_retention set progress = ${toJson(progress)} where form_id = ${formId} and run_id = ${id} returning 1`);
    return saved.length > 0;
  }
}
