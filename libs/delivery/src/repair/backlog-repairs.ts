import { Injectable } from '@nestjs/common';
import type { RepairResult } from '@waybill/contracts';
import {
  among,
  Database,
  fromJson,
  isUnavailable,
  sql,
  toJson,
  Upkeep,
  type Json,
  type Queries,
  type Sql,
} from '@waybill/database';
import { log } from '@waybill/settings';
import { NIL } from 'uuid';
import { Dispatcher } from '../dispatch/dispatcher';
import { lockDestination } from '../engine/lock-destination';
import { PastResponses } from './past-responses';
import {
  countOn,
  dismissRows,
  endOf,
  nextBatch,
  retryRows,
  type Repair,
  type RepairOrder,
} from './repair-batches';

type RepairKey = Pick<Repair, 'destinationId' | 'action'>;

/** Runs in the transaction that made the repair, or its first batch. */
export type OnRepaired = (tx: Queries, result: RepairResult) => Promise<void>;

const NOTHING: RepairResult = { count: 0, continuing: false };

function rowOf({ destinationId, action }: RepairKey): Sql {
  return sql`destination_id = ${destinationId} and action = ${action}`;
}

/**
 * Repairs of a whole destination. The first batch runs in the request; what is left is a row in `repairs`,
 * which any worker carries on from, also after a restart.
 */
@Injectable()
export class BacklogRepairs {
  constructor(
    private readonly database: Database,
    private readonly pastResponses: PastResponses,
    private readonly dispatcher: Dispatcher,
    private readonly upkeep: Upkeep,
  ) {}

  /**
   * Covers the rows from `since` on. Asking again while the same repair runs starts it over. `onBegun` runs in the
   * first batch's transaction, unless there was nothing to repair.
   */
  async begin(
    destinationId: string,
    order: RepairOrder,
    onBegun: OnRepaired,
    since = 0,
  ): Promise<RepairResult> {
    const result = await this.upkeep.batch(async (tx) => {
      const destination = await lockDestination(tx, destinationId);
      if (!destination) return NOTHING;
      const start = { at: since, id: NIL };
      const startedAt = await endOf(tx, order, destinationId, destination.now);
      const repair = { ...order, destinationId, after: start, counted: start, startedAt };
      await tx.query(sql`delete from repairs where ${rowOf(repair)}`);
      await tx.query(sql`
        insert into repairs (destination_id, action, position, done, total, started_at)
        values (${destinationId}, ${repair.action}, ${toJson(repair)}, 0, 0, ${destination.now})`);
      const first = await this.advance(tx, repair);
      if (first.count > 0 || first.continuing) await onBegun(tx, first);
      return first;
    });
    this.dispatcher.wake(destinationId);
    return result;
  }

  /** Gives each unfinished repair a batch in turn, until none is left or `signal` aborts. One that fails waits for the next call. */
  async carryOn(signal?: AbortSignal): Promise<void> {
    const failed = new Set<string>();
    for (;;) {
      const all = await this.database.query<RepairKey>(
        sql`select destination_id as "destinationId", action from repairs`,
      );
      const unfinished = all.filter(({ destinationId }) => !failed.has(destinationId));
      if (unfinished.length === 0) return;
      for (const key of unfinished) {
        if (signal?.aborted) return;
        await this.resume(key).catch((error: unknown) => {
          if (isUnavailable(error)) throw error;
          log.error({ ...key, err: error }, 'repair failed');
          failed.add(key.destinationId);
        });
      }
    }
  }

  private async resume(key: RepairKey): Promise<void> {
    await this.upkeep.batch(async (tx) => {
      await lockDestination(tx, key.destinationId);
      const [row] = await tx.query<{ position: Json<Repair> }>(
        sql`select position from repairs where ${rowOf(key)}`,
      );
      if (row) await this.advance(tx, fromJson(row.position));
    });
    this.dispatcher.wake(key.destinationId);
  }

  private async advance(tx: Queries, repair: Repair): Promise<RepairResult> {
    const { count, counted } = await countOn(tx, repair);
    const { ids, after } = await nextBatch(tx, repair);
    const changed = await this.repairBatch(tx, repair, ids);
    await tx.query(
      after
        ? sql`update repairs set position = ${toJson({ ...repair, after, counted })},
            done = done + ${ids.length}, total = total + ${count} where ${rowOf(repair)}`
        : sql`delete from repairs where ${rowOf(repair)}`,
    );
    return { count: changed.length, continuing: after !== undefined };
  }

  /** Returns an entry for each delivery that it queued, brought forward or dismissed. */
  private repairBatch(tx: Queries, repair: Repair, ids: string[]): Promise<string[]> {
    if (repair.action === 'backfill') return this.pastResponses.queue(tx, repair, ids);
    const rows = sql`id ${among(ids)}`;
    return repair.action === 'retry' ? retryRows(tx, rows) : dismissRows(tx, rows, repair.reason);
  }
}
