import { Injectable } from '@nestjs/common';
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

  async resend(workspaceId: string, id: string, destinationIds?: string[]): Promise<RepairResult> {
    return this.resends.resend(await findSubmission(this.database, workspaceId, id), destinationIds);
  }

  async removeOne(workspaceId: string, id: string): Promise<void> {
    const { formId } = await findSubmission(this.database, workspaceId, id);
    await this.remove(workspaceId, formId, [id]);
  }

  async remove(workspaceId: string, formId: string, submissionIds: string[]): Promise<SelectionResult> {
    await findForm(this.database, workspaceId, formId);
    return { count: await this.erasure.erase(formId, submissionIds) };
  }

  async notSpam(workspaceId: string, formId: string, submissionIds: string[]): Promise<SelectionResult> {
    await findForm(this.database, workspaceId, formId);
    let count = 0;
    for (const batch of await batchesOf(this.database, formId, submissionIds)) {
      const { lifted, toWake } = await this.upkeep.batch(async (tx) => {
        const ids = (await lockOfForm(tx, formId, batch)).filter(({ spam }) => spam).map(({ id }) => id);
        await tx.query(sql`update submissions set spam = ${false} where id ${among(ids)}`);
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
