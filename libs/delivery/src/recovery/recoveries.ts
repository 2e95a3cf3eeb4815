import { Injectable } from '@nestjs/common';
import type { Actor } from '@waybill/audit';
import type { BulkResult, RecoveryProgress } from '@waybill/contracts';
import { among, Database, joinByKey, NOW, sql, Upkeep, type Sql } from '@waybill/database';
import { SECOND } from '@waybill/domain';
import { isSeen, type Reach } from '@waybill/forms';
import { NIL } from 'uuid';
import { Origins } from '../activity/groups/origins';
import { countOf } from '../outbox/delivery-counts';
import { enrol, forgetFinished, type RecoveryOrder } from './enrol';
import { IS_PARKING, parkBatch } from './park';
import { recordBulk, type Labelled } from './record-bulk';
import { inBatchesOfRows } from './standings';

const BATCHES_IN_THE_REQUEST = 5;
/** Workers leave a new order alone for this long, so that the request that gave it can count what it parks. */
const HEAD_START_MS = 2 * SECOND;

/**
 * Repairs of many destinations at once. Their deliveries are parked, and `RecoveryPacer` releases them. The order
 * is stored first, so that any worker carries on with it, also after a restart.
 */
@Injectable()
export class Recoveries {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly origins: Origins,
  ) {}

  /** `count` is the number of deliveries that have been retried so far. */
  async begin(actor: Actor & Reach, destinations: Labelled[], order: RecoveryOrder): Promise<BulkResult> {
    if (destinations.length === 0) return { count: 0, continuing: false };
    await this.upkeep.batch((tx) => forgetFinished(tx, actor));
    for (const batch of inBatchesOfRows(destinations)) {
      const origins = await this.origins.of(batch);
      await this.upkeep.batch(async (tx) => {
        await recordBulk(
          tx,
          actor,
          order.action,
          batch.filter(({ id }) => origins.has(id)),
        );
        await enrol(tx, actor.workspaceId, [...origins], order);
      });
    }
    const ours = sql`(destination_id ${among(destinations.map(({ id }) => id))}) is true`;
    const count = await this.park(ours, (batches) => batches < BATCHES_IN_THE_REQUEST);
    return { count, continuing: await this.isParking(ours) };
  }

  /** Parks what requests have left, until there is no more or `signal` aborts. */
  async carryOn(signal?: AbortSignal): Promise<void> {
    await this.park(sql`abs(${NOW} - asked_at) >= ${HEAD_START_MS}`, () => !signal?.aborted);
  }

  async progress(reach: Reach): Promise<RecoveryProgress> {
    // A parked delivery may have been sent by its own Retry, or skipped, which only the trigger's count knows.
    const [sums] = await this.database.query<Record<Exclude<keyof RecoveryProgress, 'running'>, number>>(sql`
      with parts as materialized (
        select total, remaining, strikes, origin is not null and (resuming or not paused) as going,
          case when remaining > 0 then ${countOf('waiting')} else 0 end as waiting
        from recoveries ${joinByKey('destinations', sql`destinations.id = destination_id`)}
        where workspace_id = ${reach.workspaceId} and ${isSeen(sql`destinations.form_id`, reach)})
      select coalesce(sum(total), 0) as total, count(*) filter (where going) as destinations,
        count(*) filter (where going and strikes > 0) as slowed,
        coalesce(sum(still) filter (where going), 0) as remaining,
        coalesce(sum(still) filter (where not going), 0) as paused
      from (select *, case when waiting < remaining then waiting else remaining end as still from parts) as parts`);
    const { total = 0, remaining = 0, paused = 0, destinations = 0, slowed = 0 } = sums ?? {};
    return { running: destinations > 0, total, remaining, paused, destinations, slowed: slowed > 0 };
  }

  /** Goes round the destinations, so that one with a huge backlog does not keep the others waiting. */
  private async park(where: Sql, mayGoOn: (batches: number) => boolean): Promise<number> {
    let count = 0;
    for (let batches = 0, after: string = NIL; mayGoOn(batches);) {
      if (after === NIL && !(await this.isParking(where))) break;
      const { destinationIds, retried } = await this.upkeep.batch((tx) => parkBatch(tx, where, after));
      count += retried;
      if (destinationIds.length > 0) batches++;
      after = destinationIds.at(-1) ?? NIL;
    }
    return count;
  }

  private async isParking(where: Sql): Promise<boolean> {
    const found = await this.database.query(
      sql`select 1 from recoveries where ${IS_PARKING} and ${where} limit 1`,
    );
    return found.length > 0;
  }
}
