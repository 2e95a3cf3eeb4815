import { Injectable } from '@nestjs/common';
import { among, Database, LOST, NOW, sql, Upkeep, type Flag, type SqlQueries } from '@waybill/database';
import { SECOND } from '@waybill/domain';
import { Clock } from '@waybill/runtime';
import { Dispatcher } from '../dispatch/dispatcher';
import { UNCLAIMED } from '../outbox/change-state';
import { DESTINATIONS_A_PAGE, destinationsWith } from '../outbox/destinations-with';
import { catchUpWithClock, IS_AHEAD_OF_CLOCK } from './clock-set-back';
import { nextInLine } from './line';

/** A sweep starts every second. */
const STALLED_AFTER_MS = 10 * SECOND;
const LONGEST_PAUSE_MS = 5 * SECOND;
const LOOK_EVERY_MS = 50;

interface Finding {
  id: string;
  /** It has a due row and room for it. One that is off has rows to skip. */
  due: Flag | null;
  aheadOfClock: Flag | null;
}

/** A few index probes for each destination. */
export function examine(queries: SqlQueries, destinationIds: string[]): Promise<Finding[]> {
  return queries.query<Finding>(sql`
    select id, ${IS_AHEAD_OF_CLOCK} as "aheadOfClock",
      ((not enabled or (coalesce(held_until, 0) <= ${NOW} and coalesce(throttled_until, 0) <= ${NOW}))
        and case when ordered and enabled
          then (select due_at from deliveries where id = ${nextInLine(sql`destinations.id`)}) <= ${NOW}
          else (select due_at from deliveries where destination_id = destinations.id and due_at <= ${NOW} and ${UNCLAIMED}
            order by due_at limit 1) is not null end
        and (select count(*) from deliveries where destination_id = destinations.id and lease_until > ${NOW})
          < case when hanging or (ordered and enabled) then 1 else concurrency end) as due
    from destinations where id ${among(destinationIds)} and (not enabled or (not paused and sealed_config <> ${LOST})) order by id`);
}

/** Goes through the destinations that have pending rows, and wakes those that are due. */
@Injectable()
export class Sweep {
  private advancedAt: number | null = null;

  constructor(
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly upkeep: Upkeep,
    private readonly clock: Clock,
  ) {}

  /** Down when the process is alive but its sweeps hang or fail. Null in a process that does not deliver. */
  get health(): 'up' | 'down' | null {
    if (this.advancedAt === null) return null;
    return this.clock.now() - this.advancedAt < STALLED_AFTER_MS ? 'up' : 'down';
  }

  async run(needsWaking: (destinationId: string) => boolean, signal?: AbortSignal): Promise<void> {
    this.advancedAt ??= this.clock.now();
    let hasWoken = false;
    for await (const ids of destinationsWith(this.database, sql`due_at is not null`)) {
      if (hasWoken) await this.untilLineIsShort(signal);
      if (signal?.aborted) return;
      const findings = await examine(this.database, ids);
      this.advancedAt = this.clock.now();
      for (const { id, due, aheadOfClock } of findings) {
        if (aheadOfClock) await this.catchUp(id, signal);
        if (!(due || aheadOfClock) || !needsWaking(id)) continue;
        this.dispatcher.wake(id);
        hasWoken = true;
      }
    }
    this.advancedAt = this.clock.now();
  }

  private catchUp(destinationId: string, signal?: AbortSignal): Promise<void> {
    return this.upkeep.repeat(async (tx) => {
      this.advancedAt = this.clock.now();
      return !signal?.aborted && catchUpWithClock(tx, destinationId);
    });
  }

  /** Thousands that come due together join the line a page at a time, so a fresh submission is never far back in it. */
  private async untilLineIsShort(signal?: AbortSignal): Promise<void> {
    const goOnAt = this.clock.now() + LONGEST_PAUSE_MS;
    while (
      this.clock.now() < goOnAt &&
      !signal?.aborted &&
      (await this.dispatcher.waiting()) > DESTINATIONS_A_PAGE / 2
    )
      await this.clock.sleep(LOOK_EVERY_MS);
  }
}
