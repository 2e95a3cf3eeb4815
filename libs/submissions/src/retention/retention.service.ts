import { Injectable } from '@nestjs/common';
import { changesBetween, record, type Actor } from '@waybill/audit';
import {
  Refusal,
  type CountExpiredRequest,
  type ExpiredCount,
  type FormRetention,
  type RetentionTimes,
  type SetRetentionRequest,
} from '@waybill/contracts';
import { Database, lockName, NOW, sql, Upkeep } from '@waybill/database';
import { dismissSomePurgedFailures } from '@waybill/delivery';
import { findForm } from '@waybill/forms';
import { countExpired } from './count-expired';
import { shortenedGroups, timesOf } from './times';

/** The next run comes at once, and looks at every response again. */
const START_OVER = sql`progress = '{}', run_id = null, next_run_at = ${NOW}`;

/** How long a form keeps its responses. `Expiry` removes them. */
@Injectable()
export class RetentionService {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
  ) {}

  async get(workspaceId: string, formId: string): Promise<FormRetention> {
    await findForm(this.database, workspaceId, formId);
    return timesOf(this.database, formId);
  }

  async count(
    workspaceId: string,
    formId: string,
    { cursor, ...times }: CountExpiredRequest,
  ): Promise<ExpiredCount> {
    await findForm(this.database, workspaceId, formId);
    return countExpired(this.database, formId, times, cursor);
  }

  async set(
    actor: Actor,
    formId: string,
    { confirmed, ...times }: SetRetentionRequest,
  ): Promise<FormRetention> {
    const stored = await this.get(actor.workspaceId, formId);
    if (!confirmed) await this.refuseIfItRemoves(formId, stored, times);
    await this.database.transaction(async (tx) => {
      await tx.query(lockName(`retention ${formId}`));
      await findForm(tx, actor.workspaceId, formId);
      const details = changesBetween(await timesOf(tx, formId), times, ['days', 'partialDays', 'spamDays']);
      if (Object.keys(details).length === 0) return;
      const { days, partialDays, spamDays } = times;
      await tx.query(
        (days ?? partialDays ?? spamDays) === null
          ? sql`delete from form_retention where form_id = ${formId}`
          : sql`insert into form_retention (form_id, days, partial_days, spam_days, progress, next_run_at)
              values (${formId}, ${days}, ${partialDays}, ${spamDays}, '{}', ${NOW})
              on conflict (form_id) do update
              set days = excluded.days, partial_days = excluded.partial_days, spam_days = excluded.spam_days, ${START_OVER}`,
      );
      await record(tx, actor, 'form.retention_changed', { formId, details });
    });
    return times;
  }

  /** A purged failure has no row left to dismiss, so all of a form's are dismissed together. */
  async dismissPurgedFailures(actor: Actor, formId: string): Promise<void> {
    await findForm(this.database, actor.workspaceId, formId);
    for (let isFirst = true; ; isFirst = false) {
      const dismissed = await this.upkeep.batch(async (tx) => {
        const count = await dismissSomePurgedFailures(tx, formId);
        if (count > 0 && isFirst)
          await record(tx, actor, 'repair.dismissed', { formId, details: { purgedFailures: true } });
        return count;
      });
      if (dismissed === 0) break;
    }
    await this.database.query(sql`update form_retention set ${START_OVER} where form_id = ${formId}`);
  }

  private async refuseIfItRemoves(
    formId: string,
    stored: RetentionTimes,
    times: RetentionTimes,
  ): Promise<void> {
    const shortened = shortenedGroups(stored, times);
    if (shortened.length === 0) return;
    const { removable, nextCursor } = await countExpired(this.database, formId, times);
    if (!nextCursor && shortened.every((group) => removable[group] === 0)) return;
    const count = removable.complete + removable.partial + removable.spam;
    const responses = `${nextCursor ? 'at least ' : ''}${count} ${count === 1 ? 'response' : 'responses'}`;
    throw new Refusal(
      409,
      `These times remove ${responses} at once, for good. Send "confirmed": true to go on.`,
    );
  }
}
