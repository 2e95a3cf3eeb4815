import { Injectable } from '@nestjs/common';
import { record, type Actor, type Subject } from '@waybill/audit';
import type { RepairResult, ResendTarget, SelectionResult } from '@waybill/contracts';
import { among, Database, sql, Upkeep } from '@waybill/database';
import {
  Dispatcher,
  Payloads,
  queueMissedBookings,
  queueSubmissions,
  ResendService,
} from '@waybill/delivery';
import { findForm } from '@waybill/forms';
import { batchesOf, lockOfForm } from './batches';
import { Erasure } from './erasure';
import { findSubmission } from './find-submission';

/** Each batch has its own entry in the audit log, so the counts are true even if the work is cut off. */
function subjectOf(formId: string, [id, ...others]: string[]): Subject {
  return {
    formId,
    target: id && others.length === 0 ? { id } : undefined,
    details: { count: others.length + 1 },
  };
}

/** What can be done to chosen responses. */
@Injectable()
export class SelectionService {
  constructor(
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly payloads: Payloads,
    private readonly resends: ResendService,
    private readonly erasure: Erasure,
    private readonly upkeep: Upkeep,
  ) {}

  async resendTargets(workspaceId: string, id: string): Promise<ResendTarget[]> {
    return this.resends.targets(await findSubmission(this.database, workspaceId, id));
  }

  async resend(actor: Actor, id: string, destinationIds?: string[]): Promise<RepairResult> {
    return this.resends.resend(
      actor,
      await findSubmission(this.database, actor.workspaceId, id),
      destinationIds,
    );
  }

  async removeOne(actor: Actor, id: string): Promise<void> {
    const { formId } = await findSubmission(this.database, actor.workspaceId, id);
    await this.remove(actor, formId, [id]);
  }

  async remove(actor: Actor, formId: string, submissionIds: string[]): Promise<SelectionResult> {
    await findForm(this.database, actor.workspaceId, formId);
    const count = await this.erasure.erase(formId, submissionIds, (tx, ids) =>
      record(tx, actor, 'responses.erased', subjectOf(formId, ids)),
    );
    return { count };
  }

  async notSpam(actor: Actor, formId: string, submissionIds: string[]): Promise<SelectionResult> {
    await findForm(this.database, actor.workspaceId, formId);
    let count = 0;
    for (const batch of await batchesOf(this.database, formId, submissionIds)) {
      const { lifted, toWake } = await this.upkeep.batch(async (tx) => {
        const ids = (await lockOfForm(tx, formId, batch)).filter(({ spam }) => spam).map(({ id }) => id);
        await tx.query(sql`update submissions set spam = ${false} where id ${among(ids)}`);
        if (ids.length > 0) await record(tx, actor, 'repair.not_spam', subjectOf(formId, ids));
        const responses = await this.payloads.lockLatest(tx, ids);
        const owed = await queueSubmissions(
          tx,
          responses.map((response) => ({ ...response, isNew: false })),
        );
        return { lifted: ids.length, toWake: [...owed, ...(await queueMissedBookings(tx, responses))] };
      });
      this.dispatcher.wakeAll(toWake);
      count += lifted;
    }
    return { count };
  }
}
