import type { Failure } from './reply';

const LONGEST_WAIT_SECONDS = 30;

export function isTemporary({ status }: Failure): boolean {
  return status === 0 || status === 408 || status === 429 || status >= 500;
}

/** The retries of one request. It begins empty. */
export interface Retrier {
  failures?: number;
  stop?: () => void;
}

/**
 * Repeats a request that may yet succeed, after a growing wait and as soon as the device is back online. False if it
 * cannot succeed, and once the timed retries are used up and only coming back online will repeat it.
 */
export function scheduleRetry(
  retrier: Retrier,
  failure: Failure,
  retry: () => unknown,
  timedRetries = 10,
): boolean {
  const { failures = 0 } = retrier;
  cancelRetry(retrier);
  if (!isTemporary(failure)) return false;
  const run = () => {
    retrier.stop?.();
    retry();
  };
  const timed = failures < timedRetries;
  const seconds = failure.retryAfter ?? Math.min(2 ** failures, LONGEST_WAIT_SECONDS);
  // The jitter keeps respondents from all returning at once after an outage.
  const timer = timed ? setTimeout(run, seconds * 1000 * (1 + Math.random() / 4)) : undefined;
  addEventListener('online', run);
  retrier.failures = failures + 1;
  retrier.stop = () => {
    clearTimeout(timer);
    removeEventListener('online', run);
  };
  return timed;
}

export function cancelRetry(retrier: Retrier): void {
  retrier.stop?.();
  retrier.failures = 0;
}
