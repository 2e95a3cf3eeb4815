import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, greatest, NOW, sql, withLease } from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import { CallFailed, CUT_OFF } from '../connections/failures';

/** Google allows an account 60 reads and 60 writes a minute. This comes to 55, and leaves Settings the rest. */
const BURST = 15;
const PACE_MS = 1500;
/** A later turn than this was given out before the clock went back. */
const LONGEST_WAIT_MS = 5 * MINUTE;
const POLL_MS = 100;

export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  if (ms <= 0) return;
  await sleep(ms, undefined, { signal }).catch(() => {
    throw new CallFailed(CUT_OFF);
  });
}

/** When a batch may go, across all destinations and workers. */
@Injectable()
export class SpreadsheetTurns {
  constructor(private readonly database: Database) {}

  /** Waits until the connection's quota has room. Responses that arrive meanwhile make the next batch larger. */
  async pace(connectionId: string | null, calls: number, signal: AbortSignal): Promise<void> {
    const spokenFor = sql`case when paced_until <= ${NOW} + ${LONGEST_WAIT_MS} then paced_until else 0 end`;
    const from = greatest(spokenFor, sql`${NOW} - ${BURST * PACE_MS}`);
    const [row] = await this.database.query<{ wait: number }>(sql`
      update connections set paced_until = ${from} + ${calls * PACE_MS}
      where id = ${connectionId} and broken_at is null returning paced_until - ${NOW} as wait`);
    await pause(row?.wait ?? 0, signal);
  }

  /**
   * Appends that overlap can overwrite each other, and two writers would each add a new question's column. If the
   * database is away, the deliveries' own leases run out with this one, which stops the work.
   */
  alone<Result>(spreadsheetId: string, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const lease = { table: sql`spreadsheet_leases`, keyColumn: sql`spreadsheet_id`, key: spreadsheetId };
    return withLease(this.database, lease, () => pause(POLL_MS, signal), work);
  }
}
