import { Injectable } from '@nestjs/common';
import {
  Refusal,
  type BulkAction,
  type BulkPreview,
  type BulkPreviewRequest,
  type BulkResult,
  type BulkScope,
} from '@waybill/contracts';
import { Database, sql, Upkeep, WorkspaceEntity, type Queries } from '@waybill/database';
import { DateTime } from 'luxon';
import { TroubleGroups } from '../activity/groups/trouble-groups';
import { RepairLimits } from '../repair/repair-limits';
import { isIncluded, planChange, planRetry, previewOf, type Planned } from './bulk-plan';
import { callOffResume, changeDestinations, keepFromRemoval } from './change-destinations';
import { countRetryable } from './count-retryable';
import { Recoveries } from './recoveries';
import { inBatchesOfRows, loadStandings } from './standings';

async function pauseBatch(tx: Queries, ids: string[]): Promise<string[]> {
  await keepFromRemoval(tx, ids);
  const stillPaused = await callOffResume(tx, ids);
  const paused = await changeDestinations(tx, ids, sql`paused = ${true}`, sql`not paused`);
  return [...new Set([...stillPaused, ...paused])];
}

/** Retry, pause, resume and "Switch to Persistent", for a whole workspace or a part of it. */
@Injectable()
export class BulkActions {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly groups: TroubleGroups,
    private readonly recoveries: Recoveries,
    private readonly limits: RepairLimits,
  ) {}

  async preview(workspaceId: string, { action, ...scope }: BulkPreviewRequest): Promise<BulkPreview> {
    await this.limits.bulkPreviews.take(workspaceId);
    const ids = await this.destinationsIn(workspaceId, scope);
    return previewOf(await this.plan(ids, action, await this.startOf(workspaceId, scope)));
  }

  async retry(workspaceId: string, scope: BulkScope): Promise<BulkResult> {
    const since = await this.startOf(workspaceId, scope);
    const planned = await this.admit(workspaceId, scope, 'retry', since);
    return this.recoveries.begin(workspaceId, planned, { action: 'retry', since });
  }

  /** For a caller that has checked the ids and its own limit. Also names the destinations that had something to retry. */
  async retryDestinations(workspaceId: string, ids: string[]): Promise<[BulkResult, string[]]> {
    const planned = (await this.plan(ids, 'retry', 0)).filter(isIncluded);
    const result = await this.recoveries.begin(workspaceId, planned, { action: 'retry', since: 0 });
    return [result, planned.map(({ id }) => id)];
  }

  async pause(workspaceId: string, scope: BulkScope): Promise<BulkResult> {
    return this.changeAll(await this.admit(workspaceId, scope, 'pause'), pauseBatch);
  }

  async resume(workspaceId: string, scope: BulkScope): Promise<BulkResult> {
    const planned = await this.admit(workspaceId, scope, 'resume');
    const backlogged = planned.filter(({ waiting }) => waiting > 0);
    const { count } = await this.changeAll(
      planned.filter(({ waiting }) => waiting === 0),
      (tx, ids) => changeDestinations(tx, ids, sql`paused = ${false}`, sql`paused`),
    );
    const { continuing } = await this.recoveries.begin(workspaceId, backlogged, { action: 'resume' });
    return { count: count + backlogged.length, continuing };
  }

  async switchToPersistent(workspaceId: string, scope: BulkScope): Promise<BulkResult> {
    return this.changeAll(await this.admit(workspaceId, scope, 'persistent'), (tx, ids) =>
      changeDestinations(tx, ids, sql`retry = 'persistent'`, sql`retry <> 'persistent'`),
    );
  }

  /** Each action has a limit of its own, so that a run of retries never stops someone from pausing. */
  private async admit(
    workspaceId: string,
    scope: BulkScope,
    action: BulkAction,
    since = 0,
  ): Promise<Planned[]> {
    await this.limits.bulkActions.take(`${action}:${workspaceId}`);
    return (await this.plan(await this.destinationsIn(workspaceId, scope), action, since)).filter(isIncluded);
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
    planned: Planned[],
    changeBatch: (tx: Queries, ids: string[]) => Promise<string[]>,
  ): Promise<BulkResult> {
    let count = 0;
    for (const ids of inBatchesOfRows(planned.map(({ id }) => id)))
      count += (await this.upkeep.batch((tx) => changeBatch(tx, ids))).length;
    return { count, continuing: false };
  }

  private async destinationsIn(workspaceId: string, { destinationIds, group }: BulkScope): Promise<string[]> {
    const all = await this.groups.destinationIdsOf(workspaceId);
    const own = new Set(all);
    if (destinationIds?.some((id) => !own.has(id))) throw Refusal.notFound('destination');
    const named = [...new Set(destinationIds ?? all)];
    return group === undefined ? named : this.groups.membersAmong(named, group);
  }

  private async startOf(workspaceId: string, { since }: BulkScope): Promise<number> {
    if (!since) return 0;
    const { timeZone } = await this.database.em.findOneOrFail(WorkspaceEntity, { id: workspaceId });
    return Math.max(0, DateTime.fromISO(since, { zone: timeZone }).toMillis());
  }
}
