import { HOUR, MINUTE, SECOND } from './time';

export const RETRY_SCHEDULES = ['standard', 'persistent'] as const;
export type RetrySchedule = (typeof RETRY_SCHEDULES)[number];

export const STANDARD_ATTEMPTS = 5;
const PERSISTENT_WINDOW = 72 * HOUR;
const LONGEST_WAIT: Record<RetrySchedule, number> = { standard: 5 * MINUTE, persistent: HOUR };
const JITTER = 0.1;

/** What a delivery has spent since it was queued, or since a person last retried it. */
export interface Budget {
  attemptsUsed: number;
  startedAt: number;
}

/** How long to wait after a failed attempt, or null to give up. `random` is in [0, 1). */
export function retryWait(
  schedule: RetrySchedule,
  budget: Budget,
  now: number,
  random: number,
): number | null {
  const exhausted =
    schedule === 'standard'
      ? budget.attemptsUsed >= STANDARD_ATTEMPTS
      : // Time spent paused or in a backlog must not leave a row with fewer tries than Standard gives.
        budget.attemptsUsed >= STANDARD_ATTEMPTS && now - budget.startedAt >= PERSISTENT_WINDOW;
  if (exhausted) return null;
  const longest = LONGEST_WAIT[schedule];
  const base = Math.min(SECOND * 2 ** (budget.attemptsUsed - 1), longest);
  return Math.round(Math.min(base * (1 + JITTER * (2 * random - 1)), longest));
}

/** So many rate limits in a row are taken at their word. */
const BELIEVED_RATE_LIMITS = 3;
const LONGEST_BACK_OFF = 5 * MINUTE;

/**
 * How long to wait after the `inARow`th rate limit: as long as it asks, and longer when they keep coming. They use
 * up no attempt, so nothing else bounds how often a receiver that always asks for a second is tried.
 */
export function rateLimitWait(asked: number, inARow: number): number {
  const backOff = SECOND * 2 ** Math.max(0, inARow - BELIEVED_RATE_LIMITS);
  return Math.ceil(Math.min(Math.max(asked, Math.min(backOff, LONGEST_BACK_OFF)), HOUR));
}
