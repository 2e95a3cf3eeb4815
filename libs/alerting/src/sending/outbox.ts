// What the two routes have in common: leases, and the waits between attempts.
import { sql, type Sql } from '@waybill/database';
import { displayDay, MINUTE, SECOND } from '@waybill/domain';

export const ALERT_LEASE_MS = 28 * SECOND;
const LONGEST_WAIT_MS = 15 * MINUTE;
/** An alert that is raised just before midnight still gets its turn. */
const SHORTEST_LIFE_MS = 5 * MINUTE;

/** Something to send, under this worker's lease. */
export interface Claim {
  renew(now: number): Promise<void>;
  /** Writes it from the present state, sends it and records the result. */
  send(time: () => number, signal: AbortSignal): Promise<void>;
}

export interface Outbox {
  /** Does a batch of what must come before a claim, and says whether there was any. */
  prepare?(now: number): Promise<boolean>;
  claim(now: number): Promise<Claim | null>;
}

/** A row that is due later than any wait allows was put off before the clock went back. */
export function isDue(now: number): Sql {
  return sql`(due_at <= ${now} or due_at > ${now + 2 * LONGEST_WAIT_MS})`;
}

export interface Setback {
  /** It will go on failing until a person changes something. */
  final?: boolean;
  /** How long a rate limit asks to be left alone. */
  waitMs?: number;
}

export function waitAfter(attempts: number, { final, waitMs = 0 }: Setback = {}): number {
  return Math.max(waitMs, Math.min(SECOND * 2 ** attempts, final ? LONGEST_WAIT_MS : MINUTE));
}

/** An alert is retried until its day ends; the next day has an alert of its own. */
export function hasExpired(raisedAt: number, now: number, timeZone: string): boolean {
  return now - raisedAt > SHORTEST_LIFE_MS && displayDay(raisedAt, timeZone) < displayDay(now, timeZone);
}
