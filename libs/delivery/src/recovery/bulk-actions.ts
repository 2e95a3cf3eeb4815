import { Injectable } from '@nestjs/common';
import type { Actor } from '@waybill/audit';
import {
  Refusal,
  type BulkAction,
  type BulkPreview,
  type BulkPreviewRequest,
  type BulkResult,
  type BulkScope,
} from '@waybill/contracts';
import { Database, sql, Upkeep, WorkspaceEntity, type Queries } from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';
import type { Reach } from '@waybill/forms';
import { DateTime } from 'luxon';
import { TroubleGroups } from '../activity/groups/trouble-groups';
import { RepairLimits } from '../repair/repair-limits';
import { isIncluded, planChange, planRetry, previewOf, type Planned } from './bulk-plan';
import { callOffResume, changeDestinations, keepFromRemoval } from './change-destinations';
import { countRetryable } from './count-retryable';
import { recordBulk, withLabels, type Labelled } from './record-bulk';
import { Recoveries } from './recoveries';
import { inBatchesOfRows, loadStandings } from './standings';

async function pauseBatch(tx: Queries, ids: string[]): Promise<string[]> {
  await keepFromRemoval(tx, ids);
  const stillPaused = await callOffResume(tx, ids);
  const paused = await changeDestinations(tx, ids, sql`paused = ${true}`, sql`not paused`);
  return [...new Set([...stillPaused, ...paused])];
}

/** Retry, pause, resume and "Switch to Persistent", for all the forms that a member can open or for a part of them. */
@Injectable()
export class BulkActions {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly groups: TroubleGroups,
    private readonly recoveries: Recoveries,
    private readonly limits: RepairLimits,
    private readonly kinds: DestinationKinds,
  ) {}

  async preview(reach: Reach, { action, ...scope }: BulkPreviewRequest): Promise<BulkPreview> {
    await this.limits.bulkPreviews.take(reach.workspaceId);
    const ids = await this.destinationsIn(reach, scope);
    return previewOf(await this.plan(ids, action, await this.startOf(reach, scope)));
  }

  async retry(actor: Actor & Reach, scope: BulkScope): Promise<BulkResult> {
    const since = await this.startOf(actor, scope);
    const planned = await this.admit(actor, scope, 'retry', since);
    return this.recoveries.begin(actor, planned, { action: 'retry', since });
  }

  /** For a caller that has checked the ids and its own limit. Also names the destinations that had something to retry. */
  async retryDestinations(actor: Actor & Reach, ids: string[]): Promise<[BulkResult, string[]]> {
    const planned = await this.included(ids, 'retry', 0);
    const result = await this.recoveries.begin(actor, planned, { action: 'retry', since: 0 });
    return [result, planned.map(({ id }) => id)];
  }

  async pause(actor: Actor & Reach, scope: BulkScope): Promise<BulkResult> {
    return this.changeAll(actor, 'pause', await this.admit(actor, scope, 'pause'), pauseBatch);
  }

  async resume(actor: Actor & Reach, scope: BulkScope): Promise<BulkResult> {
    const planned = await this.admit(actor, scope, 'resume');
    const backlogged = planned.filter(({ waiting }) => waiting > 0);
    const { count } = await this.changeAll(
      actor,
      'resume',
      planned.filter(({ waiting }) => waiting === 0),
      (tx, ids) => changeDestinations(tx, ids, sql`paused = ${false}`, sql`paused`),
    );
    const { continuing } = await this.recoveries.begin(actor, backlogged, { action: 'resume' });
    return { count: count + backlogged.length, continuing };
  }

  async switchToPersistent(actor: Actor & Reach, scope: BulkScope): Promise<BulkResult> {
    return this.changeAll(actor, 'persistent', await this.admit(actor, scope, 'persistent'), (tx, ids) =>
      changeDestinations(tx, ids, sql`retry = 'persistent'`, sql`retry <> 'persistent'`),
    );
  }

  /** Each action has a limit of its own, so that a run of retries never stops someone from pausing. */
  private async admit(reach: Reach, scope: BulkScope, action: BulkAction, since = 0): Promise<Labelled[]> {
    await this.limits.bulkActions.take(`${action}:${reach.workspaceId}`);
    return this.included(await this.destinationsIn(reach, scope), action, since);
  }

  private async included(ids: string[], action: BulkAction, since: number): Promise<Labelled[]> {
    return withLabels(this.database, this.kinds, (await this.plan(ids, action, since)).filter(isIncluded));
  }

  private async plan(ids: string[], action: BulkAction, since: number): Promise<Planned[]> {
    const standings = await loadStandings(this.database, ids);
    if (action !== 'retry') return planChange(standings, action);
    return planRetry(
      standings,
      await countRetryable(this.database, standings, since, await this.database.now()),
    );
  }

  private async changeAll(
    actor: Actor,
    action: BulkAction,
    planned: Labelled[],
    changeBatch: (tx: Queries, ids: string[]) => Promise<string[]>,
  ): Promise<BulkResult> {
    let count = 0;
    for (const batch of inBatchesOfRows(planned)) {
      count += await this.upkeep.batch(async (tx) => {
        const changed = new Set(
          await changeBatch(
            tx,
            batch.map(({ id }) => id),
          ),
        );
        await recordBulk(
          tx,
          actor,
          action,
          batch.filter(({ id }) => changed.has(id)),
        );
        return changed.size;
      });
    }
    return { count, continuing: false };
  }

  private async destinationsIn(reach: Reach, { destinationIds, group }: BulkScope): Promise<string[]> {
    const all = await this.groups.destinationIdsOf(reach.workspaceId, reach.hiddenFormIds);
    const own = new Set(all);
    if (destinationIds?.some((id) => !own.has(id))) throw Refusal.notFound('destination');
    const named = [...new Set(destinationIds ?? all)];
    return group === undefined ? named : this.groups.membersAmong(named, group);
  }

  private async startOf({ workspaceId }: Reach, { since }: BulkScope): Promise<number> {
    if (!since) return 0;
    const { timeZone } = await this.database.em.findOneOrFail(WorkspaceEntity, { id: workspaceId });
    return Math.max(0, DateTime.fromISO(since, { zone: timeZone }).toMillis());
  }
}
