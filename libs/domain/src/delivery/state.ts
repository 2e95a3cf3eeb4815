import type { Phase } from '../form';
import type { Problem } from './problem';
import { rateLimitWait, retryWait, type Budget, type RetrySchedule } from './retry-schedule';
import { DAY } from './time';

export const DELIVERY_STATES = ['queued', 'retrying', 'delivered', 'failed', 'skipped'] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];
/** What queues a delivery by itself. */
export type Trigger = Phase | 'abandoned' | 'booking';
export type DeliveryEvent = Trigger | 'test';

export function isPending(state: DeliveryState): boolean {
  return state === 'queued' || state === 'retrying';
}

/** How one attempt ended. */
export type Verdict =
  | { type: 'delivered'; warning?: string }
  | { type: 'retry'; problem: Problem }
  | { type: 'rate_limited'; problem: Problem; waitMs: number }
  | { type: 'refused' | 'reauthorize' | 'skipped'; problem: Problem };

/** What people are told of an attempt. One that was delivered has at most a warning. */
export function problemOf(verdict: Verdict): Problem | null {
  if (verdict.type !== 'delivered') return verdict.problem;
  return verdict.warning ? { code: 'warning', summary: verdict.warning } : null;
}

export interface Attempted {
  event: DeliveryEvent;
  schedule: RetrySchedule;
  /** Includes the attempt that just ended. */
  budget: Budget;
  /** The attempts just before this one that met a rate limit. */
  rateLimits: number;
  /** Set when the delivery stopped applying while the attempt was in flight. */
  lapsed: Problem | null;
}

export interface Transition {
  state: Exclude<DeliveryState, 'queued'>;
  problem: Problem | null;
  attemptsUsed: number;
  /** The next attempt, while the delivery stays pending. */
  dueAt: number | null;
  rateLimits: number;
}

const FREE_RATE_LIMIT_WINDOW = DAY;

/** The delivery state machine: where an attempt's verdict leaves a pending delivery. */
export function afterAttempt(delivery: Attempted, verdict: Verdict, now: number, random: number): Transition {
  const { budget, lapsed } = delivery;
  const rateLimits = verdict.type === 'rate_limited' ? delivery.rateLimits + 1 : 0;
  const limitedFor = verdict.type === 'rate_limited' ? rateLimitWait(verdict.waitMs, rateLimits) : 0;
  const finished = { attemptsUsed: budget.attemptsUsed, dueAt: null, rateLimits };

  if (verdict.type === 'delivered') return { state: 'delivered', problem: problemOf(verdict), ...finished };
  const { problem } = verdict;
  if (lapsed) return { state: 'skipped', problem: lapsed, ...finished };
  if (verdict.type === 'skipped') return { state: 'skipped', problem, ...finished };
  if (verdict.type === 'refused' || verdict.type === 'reauthorize' || delivery.event === 'test') {
    return { state: 'failed', problem, ...finished };
  }

  if (limitedFor > 0 && now - budget.startedAt < FREE_RATE_LIMIT_WINDOW) {
    const attemptsUsed = budget.attemptsUsed - 1;
    return { state: 'retrying', problem, attemptsUsed, dueAt: now + limitedFor, rateLimits };
  }
  const wait = retryWait(delivery.schedule, budget, now, random);
  if (wait === null) return { state: 'failed', problem, ...finished };
  return { state: 'retrying', problem, ...finished, dueAt: now + Math.max(wait, limitedFor) };
}
