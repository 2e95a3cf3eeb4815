import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, greatest, newId, NOW, sql, type Sql } from '@waybill/database';
import { MINUTE, SECOND } from '@waybill/domain';
import { CallFailed, CUT_OFF } from '../connections/failures';

/** Google allows an account 60 reads and 60 writes a minute. This comes to 55, and leaves Settings the rest. */
const BURST = 15;
const PACE_MS = 1500;
/** A later turn than this was given out before the clock went back. */
const LONGEST_WAIT_MS = 5 * MINUTE;
const LEASE_MS = 15 * SECOND;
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

  /** Appends that overlap can overwrite each other, and two writers would each add a new question's column. */
  async alone<Result>(
    spreadsheetId: string,
    signal: AbortSignal,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const token = newId();
    while (!(await this.hold(spreadsheetId, token))) await pause(POLL_MS, signal);
    const ours = sql`spreadsheet_id = ${spreadsheetId} and token = ${token}`;
    // If the database is away, the deliveries' own leases run out as well, which stops the work.
    const tryTo = (statement: Sql) => this.database.query(statement).catch(() => undefined);
    const renewal = sql`update spreadsheet_leases set lease_until = ${NOW} + ${LEASE_MS} where ${ours}`;
    const renewing = setInterval(() => void tryTo(renewal), LEASE_MS / 5);
    try {
      return await work();
    } finally {
      clearInterval(renewing);
      await tryTo(sql`delete from spreadsheet_leases where ${ours}`);
    }
  }

  private async hold(spreadsheetId: string, token: string): Promise<boolean> {
    // Someone else's lease is cut to its proper length, which matters once the clock has gone back.
    const hasRunOut = sql`kept.lease_until <= ${NOW}`;
    const [held] = await this.database.query<{ token: string }>(sql`
      insert into spreadsheet_leases as kept (spreadsheet_id, token, lease_until)
      values (${spreadsheetId}, ${token}, ${NOW} + ${LEASE_MS})
      on conflict (spreadsheet_id) do update set
        token = case when ${hasRunOut} then excluded.token else kept.token end, lease_until = excluded.lease_until
      where ${hasRunOut} or kept.lease_until > excluded.lease_until + ${SECOND} returning token`);
    return held?.token === token;
  }
}
