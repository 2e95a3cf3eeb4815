import { Injectable } from '@nestjs/common';
import {
  BATCH_ROWS,
  Database,
  fromJson,
  isUnavailable,
  lockRows,
  NOW,
  sql,
  toJson,
  type Json,
  type SqlQueries,
} from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';
import { dealInTurn, paceAfter, roomIn, SECOND, type RecoveryPace } from '@waybill/domain';
import { Clock } from '@waybill/runtime';
import { log } from '@waybill/settings';
import { Dispatcher } from '../dispatch/dispatcher';
import { followUp, type Released } from './released';
import { countStrikes, mostReleased, nextInTurn, READY_RECOVERIES, release } from './turns';

const PACE_STEP_MS = 100;
const ORIGINS_A_STEP = 50;
/** While more destinations than this wait for a worker, steps are rare, so a fresh submission is never far back. */
const LONGEST_LINE = 100;
const RARE_STEP_MS = 5 * SECOND;

/** For a row of `recovery_paces`. */
const HAS_RECOVERIES = sql`exists (select 1 from recoveries where origin = recovery_paces.origin)`;
const HAS_WORK = sql`(released <> '[]' or not ${HAS_RECOVERIES}
  or (select 1 ${READY_RECOVERIES} and origin = recovery_paces.origin limit 1) = 1)`;

/**
 * The second half of a recovery: it releases parked deliveries at each origin's pace, and the engine sends them as
 * it does any other. A pace is a row, which a step locks, so it holds across workers and outlives them.
 */
@Injectable()
export class RecoveryPacer {
  private steppedAt = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
    private readonly dispatcher: Dispatcher,
    private readonly clock: Clock,
  ) {}

  /** Takes steps until there is nothing to release or to wait for, or `signal` aborts. */
  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const nextAt = this.clock.now() + PACE_STEP_MS;
      if (!(await this.step())) return;
      await this.clock.sleep(Math.max(0, nextAt - this.clock.now()));
    }
  }

  /** A step for each of the origins that have waited longest. Says whether any had work. */
  async step(): Promise<boolean> {
    const paces = await this.database.query<{ origin: string }>(
      sql`select origin from recovery_paces where ${HAS_WORK} order by stepped_at limit ${ORIGINS_A_STEP}`,
    );
    if (paces.length === 0) return false;
    const isOverdue = this.clock.now() - this.steppedAt >= RARE_STEP_MS;
    if (!isOverdue && (await this.dispatcher.waiting()) > LONGEST_LINE) return true;
    this.steppedAt = this.clock.now();
    for (const { origin } of paces) {
      try {
        this.dispatcher.wakeAll(await this.database.hot.transaction((tx) => this.stepFor(tx, origin)));
      } catch (error) {
        if (isUnavailable(error)) throw error;
        log.error({ origin, err: error }, 'recovery step failed');
      }
    }
    return true;
  }

  /** Returns the destinations that have deliveries due now. */
  private async stepFor(tx: SqlQueries, origin: string): Promise<string[]> {
    const [stored] = await tx.query<RecoveryPace & { released: Json<Released[]>; now: number }>(sql`
      select rate, credit, stepped_at as "steppedAt", resting_until as "restingUntil", released, ${NOW} as now
      from recovery_paces where origin = ${origin} and abs(${NOW} - stepped_at) >= ${PACE_STEP_MS / 2}
      ${lockRows('recovery_paces', { skipLocked: true })}`);
    if (!stored) return [];
    const { now } = stored;
    const { underWay, ended } = await followUp(tx, fromJson(stored.released), now);
    await countStrikes(tx, ended, now);
    const pace = paceAfter(stored, ended, now);
    const released = await this.releaseInTurn(tx, origin, roomIn(pace, underWay.length), underWay, now);
    const all = [...underWay, ...released];
    await tx.query(sql`
      update recovery_paces set rate = ${pace.rate}, credit = ${pace.credit - released.length}, stepped_at = ${now},
        resting_until = ${pace.restingUntil}, released = ${toJson(all)}
      where origin = ${origin}`);
    if (all.length === 0)
      await tx.query(sql`delete from recovery_paces where origin = ${origin} and not ${HAS_RECOVERIES}`);
    return released.map(({ destinationId }) => destinationId);
  }

  private async releaseInTurn(
    tx: SqlQueries,
    origin: string,
    room: number,
    underWay: Released[],
    now: number,
  ): Promise<Released[]> {
    if (room === 0) return [];
    // As many more as may be unable to take any.
    const turns = await nextInTurn(tx, origin, room + underWay.length);
    const batchSizes = turns.map(({ kind }) => this.kinds.find(kind)?.batchSize);
    const canTake = turns.map((turn, i) => {
      const own = underWay.filter(({ destinationId }) => destinationId === turn.id);
      return (batchSizes[i] ? 1 : mostReleased(turn)) - own.length;
    });
    const shares = dealInTurn(room, canTake);
    const released: Released[] = [];
    let rows = 0;
    for (const [i, { id }] of turns.entries()) {
      const share = { requests: shares[i] ?? 0, rowsEach: batchSizes[i] ?? 1 };
      if (share.requests === 0 || rows >= BATCH_ROWS) continue;
      rows += share.requests * share.rowsEach;
      released.push(...(await release(tx, id, share, now)));
    }
    return released;
  }
}
