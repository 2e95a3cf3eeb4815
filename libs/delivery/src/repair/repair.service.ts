import { Injectable } from '@nestjs/common';
import { record, type Actor, type Details } from '@waybill/audit';
import {
  decodeCursor,
  Refusal,
  type AuditAction,
  type BackfillCount,
  type BackfillQuery,
  type BackfillRequest,
  type RepairResult,
} from '@waybill/contracts';
import {
  among,
  byWeight,
  Database,
  DestinationEntity,
  ROW_BYTES,
  sql,
  Upkeep,
  WorkspaceEntity,
  type DestinationRecord,
  type Queries,
} from '@waybill/database';
import { dismissedBy } from '@waybill/domain';
import { findForm } from '@waybill/forms';
import { DateTime } from 'luxon';
import { NIL } from 'uuid';
import { DestinationAudit } from '../destinations/destination-audit';
import { Dispatcher } from '../dispatch/dispatcher';
import { requeueFailed } from '../outbox/change-state';
import { findDelivery, findDestination } from '../ownership';
import { CatchUp } from '../retention/catch-up';
import { BacklogRepairs, type OnRepaired } from './backlog-repairs';
import { Holds } from './holds';
import { PastResponses } from './past-responses';
import { dismissRows, retryRows } from './repair-batches';
import { RepairLimits, requireEnabled } from './repair-limits';

const changed = ({ length }: string[]): RepairResult => ({ count: length, continuing: false });

/** Every repair only changes the outbox and returns; the engine does the sending. */
@Injectable()
export class RepairService {
  constructor(
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly backlog: BacklogRepairs,
    private readonly pastResponses: PastResponses,
    private readonly catchUp: CatchUp,
    private readonly holds: Holds,
    private readonly limits: RepairLimits,
    private readonly upkeep: Upkeep,
    private readonly audit: DestinationAudit,
  ) {}

  async retryDestination(actor: Actor, id: string): Promise<RepairResult> {
    const destination = await findDestination(this.database, actor.workspaceId, id);
    requireEnabled(destination);
    await this.limits.repairs.take(id);
    const onBegun = this.recording(actor, 'repair.retried', destination);
    return this.holds.addTo(await this.backlog.begin(id, { action: 'retry' }, onBegun), [id]);
  }

  async dismissDestination(actor: Actor, id: string): Promise<RepairResult> {
    const destination = await findDestination(this.database, actor.workspaceId, id);
    await this.limits.repairs.take(id);
    const onBegun = this.recording(actor, 'repair.dismissed', destination);
    return this.backlog.begin(id, { action: 'dismiss', reason: dismissedBy(actor.name) }, onBegun);
  }

  async backfill(actor: Actor, id: string, request: BackfillRequest = {}): Promise<RepairResult> {
    const { workspaceId } = actor;
    const destination = await findDestination(this.database, workspaceId, id);
    requireEnabled(destination);
    await this.limits.repairs.take(id);
    await this.catchUp.finishAlike(destination);
    const leaveDismissed = request.includeDismissed === false;
    const order = { action: 'backfill', formId: destination.formId, leaveDismissed } as const;
    const onBegun = this.recording(actor, 'repair.backfilled', destination, { since: request.since });
    const result = await this.backlog.begin(
      id,
      order,
      onBegun,
      await this.startOfDay(workspaceId, request.since),
    );
    return this.holds.addTo(result, [id]);
  }

  async countBackfill(
    workspaceId: string,
    id: string,
    { since, cursor }: BackfillQuery,
  ): Promise<BackfillCount> {
    const destination = await findDestination(this.database, workspaceId, id);
    requireEnabled(destination);
    const start = decodeCursor(cursor) ?? { at: await this.startOfDay(workspaceId, since), id: NIL };
    await this.catchUp.finishAlike(destination);
    return this.pastResponses.count(destination, start);
  }

  async retryDelivery(actor: Actor, id: string): Promise<RepairResult> {
    const { delivery, destination } = await findDelivery(this.database, actor.workspaceId, id);
    requireEnabled(destination);
    if (delivery.event === 'test') throw new Refusal(409, 'A test is sent once. Send another test.');
    if (delivery.submission_id === null)
      throw new Refusal(409, 'The response was deleted, so there is nothing to send.');
    await this.limits.rowRepairs.take(destination.id);
    const retried = await this.change(
      (tx) => retryRows(tx, sql`id = ${id}`),
      this.recording(actor, 'repair.retried', destination, { deliveryId: id }),
    );
    return this.holds.addTo(changed(retried), [destination.id]);
  }

  async dismissDelivery(actor: Actor, id: string): Promise<RepairResult> {
    const { destination } = await findDelivery(this.database, actor.workspaceId, id);
    await this.limits.rowRepairs.take(destination.id);
    const dismissed = await this.change(
      (tx) => dismissRows(tx, sql`id = ${id}`, dismissedBy(actor.name)),
      this.recording(actor, 'repair.dismissed', destination, { deliveryId: id }),
    );
    return changed(dismissed);
  }

  async retryFailed(actor: Actor, formId: string, submissionIds: string[]): Promise<RepairResult> {
    await findForm(this.database, actor.workspaceId, formId);
    await this.limits.rowRepairs.take(formId);
    const destinations = await this.database.em.count(DestinationEntity, { formId });
    const retried: string[] = [];
    for (const batch of byWeight(submissionIds, () => destinations * ROW_BYTES)) {
      // The destination is checked row by row: as a list, it would tempt SQLite to walk its whole backlog.
      const isOn = sql`(select enabled and form_id = ${formId} from destinations where id = destination_id)`;
      const requeued = await this.change(
        (tx) => requeueFailed(tx, sql`submission_id ${among(batch)} and ${isOn}`),
        (tx, { count }) => record(tx, actor, 'repair.retried', { formId, details: { count } }),
      );
      retried.push(...requeued);
    }
    return this.holds.addTo(changed(retried), retried);
  }

  /** A repair that carries on has no count yet. */
  private recording(
    actor: Actor,
    action: AuditAction,
    destination: DestinationRecord,
    details?: Details,
  ): OnRepaired {
    return (tx, { count, continuing }) =>
      this.audit.record(tx, actor, action, destination, {
        count: continuing ? undefined : count,
        ...details,
      });
  }

  /** Returns the destination of each delivery that it changed. */
  private async change(work: (tx: Queries) => Promise<string[]>, onChanged: OnRepaired): Promise<string[]> {
    const destinationIds = await this.upkeep.batch(async (tx) => {
      const ids = await work(tx);
      if (ids.length > 0) await onChanged(tx, changed(ids));
      return ids;
    });
    this.dispatcher.wakeAll(destinationIds);
    return destinationIds;
  }

  private async startOfDay(workspaceId: string, day?: string): Promise<number> {
    if (!day) return 0;
    const { timeZone } = await this.database.em.findOneOrFail(WorkspaceEntity, { id: workspaceId });
    return DateTime.fromISO(day, { zone: timeZone }).toMillis();
  }
}
