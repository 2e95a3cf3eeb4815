import { Injectable } from '@nestjs/common';
import { Refusal, type RepairResult } from '@waybill/contracts';
import {
  among,
  byWeight,
  Database,
  DestinationEntity,
  ROW_BYTES,
  sql,
  Upkeep,
  WorkspaceEntity,
  type Queries,
} from '@waybill/database';
import { dismissedBy } from '@waybill/domain';
import { DateTime } from 'luxon';
import { Dispatcher } from '../dispatch/dispatcher';
import { requeueFailed } from '../outbox/change-state';
import { findDelivery, findDestination, findForm } from '../ownership';
import { BacklogRepairs } from './backlog-repairs';
import { RepairLimits, requireEnabled } from './repair-limits';
import { dismissRows, retryRows } from './repair-steps';

/** Every repair only changes the outbox and returns; the engine does the sending. */
@Injectable()
export class RepairService {
  constructor(
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly backlog: BacklogRepairs,
    private readonly limits: RepairLimits,
    private readonly upkeep: Upkeep,
  ) {}

  async retryDestination(workspaceId: string, id: string): Promise<RepairResult> {
    requireEnabled(await findDestination(this.database, workspaceId, id));
    await this.limits.repairs.take(id);
    return this.backlog.begin(id, { action: 'retry' });
  }

  async dismissDestination(workspaceId: string, id: string, member: string): Promise<RepairResult> {
    await findDestination(this.database, workspaceId, id);
    await this.limits.repairs.take(id);
    return this.backlog.begin(id, { action: 'dismiss', reason: dismissedBy(member) });
  }

  async backfill(workspaceId: string, id: string, sinceDay?: string): Promise<RepairResult> {
    const destination = await findDestination(this.database, workspaceId, id);
    requireEnabled(destination);
    await this.limits.repairs.take(id);
    const { timeZone } = await this.database.em.findOneOrFail(WorkspaceEntity, { id: workspaceId });
    const since = sinceDay ? DateTime.fromISO(sinceDay, { zone: timeZone }).toMillis() : 0;
    return this.backlog.begin(id, { action: 'backfill', formId: destination.formId }, since);
  }

  async retryDelivery(workspaceId: string, id: string): Promise<RepairResult> {
    const { delivery, destination } = await findDelivery(this.database, workspaceId, id);
    requireEnabled(destination);
    if (delivery.event === 'test') throw new Refusal(409, 'A test is sent once. Send another test.');
    if (delivery.submission_id === null)
      throw new Refusal(409, 'The response was deleted, so there is nothing to send.');
    await this.limits.repairs.take(destination.id);
    return this.change((tx) => retryRows(tx, sql`id = ${id}`));
  }

  async dismissDelivery(workspaceId: string, id: string, member: string): Promise<RepairResult> {
    const { destination } = await findDelivery(this.database, workspaceId, id);
    await this.limits.repairs.take(destination.id);
    return this.change((tx) => dismissRows(tx, sql`id = ${id}`, dismissedBy(member)));
  }

  async retryFailed(workspaceId: string, formId: string, submissionIds: string[]): Promise<RepairResult> {
    await findForm(this.database, workspaceId, formId);
    await this.limits.repairs.take(formId);
    const destinations = await this.database.em.count(DestinationEntity, { formId });
    let count = 0;
    for (const batch of byWeight(submissionIds, () => destinations * ROW_BYTES)) {
      // The destination is checked row by row: as a list, it would tempt SQLite to walk its whole backlog.
      const isOn = sql`(select enabled and form_id = ${formId} from destinations where id = destination_id)`;
      count += (await this.change((tx) => requeueFailed(tx, sql`submission_id ${among(batch)} and ${isOn}`)))
        .count;
    }
    return { count, continuing: false };
  }

  private async change(work: (tx: Queries) => Promise<string[]>): Promise<RepairResult> {
    const destinationIds = await this.upkeep.batch(work);
    this.dispatcher.wakeAll(destinationIds);
    return { count: destinationIds.length, continuing: false };
  }
}
