export type Cancel = () => void;

/** A stall of any length counts as at most this much of a time limit. */
const SLICE_MS = 100;

/** Time as this process measures it, which no change of the system's clock moves. */
export class Clock {
  /** Milliseconds since an arbitrary moment. */
  now(): number {
    return performance.now();
  }

  after(ms: number, callback: () => void): Cancel {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  }

  /**
   * For a limit on someone else's time. While this process is stalled or frozen it neither writes requests nor
   * reads replies, so the limit is counted in slices, and a slice that ends late counts no more than any other.
   * One that ends while `isOurDelay` does not count at all.
   */
  afterRunningFor(ms: number, callback: () => void, isOurDelay?: () => boolean | undefined): Cancel {
    let cancel: Cancel;
    const countDown = (left: number) => {
      const slice = Math.min(left, SLICE_MS);
      const next = () => countDown(isOurDelay?.() ? left : left - slice);
      // Timers run before waiting replies are read, so the end comes one turn of the event loop later.
      cancel = left > 0 ? this.after(slice, next) : this.after(0, callback);
    };
    countDown(ms);
    return () => cancel();
  }

  sleep(ms: number): Promise<void> {
    return new Promise((resolve) => this.after(ms, resolve));
  }
}
