import type { Failure } from './reply';

const LONGEST_WAIT_SECONDS = 30;

export function isTemporary({ status }: Failure): boolean {
  return status === 0 || status === 408 || status === 429 || status >= 500;
}

/** Repeats one request after growing waits, and as soon as the device is back online. */
export class Retrier {
  private failures = 0;
  private stopWaiting: (() => void) | undefined;

  constructor(private readonly timedRetries = 10) {}

  /** False once the timed retries are used up, and only coming back online will repeat the request. */
  schedule(failure: Failure, retry: () => void): boolean {
    this.stopWaiting?.();
    const run = () => {
      this.stopWaiting?.();
      retry();
    };
    const timed = this.failures < this.timedRetries;
    const seconds = failure.retryAfter ?? Math.min(2 ** this.failures, LONGEST_WAIT_SECONDS);
    this.failures++;
    // The jitter keeps respondents from all returning at once after an outage.
    const timer = timed ? setTimeout(run, seconds * 1000 * (1 + Math.random() / 4)) : undefined;
    addEventListener('online', run);
    this.stopWaiting = () => {
      clearTimeout(timer);
      removeEventListener('online', run);
    };
    return timed;
  }

  cancel(): void {
    this.stopWaiting?.();
    this.failures = 0;
  }
}
