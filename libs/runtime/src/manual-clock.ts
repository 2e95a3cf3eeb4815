import { Clock, type Cancel } from './clock';

interface Timer {
  at: number;
  callback: () => void;
}

/** A clock that moves only when a test moves it. */
export class ManualClock extends Clock {
  private elapsed = 0;
  private startedAt = Date.now();
  private readonly timers = new Set<Timer>();

  override now(): number {
    return this.elapsed;
  }

  /** For `Database.open`, so that the database keeps the same time. */
  readonly timeOfDay = (): number => this.startedAt + this.elapsed;

  override after(ms: number, callback: () => void): Cancel {
    const timer = { at: this.elapsed + Math.ceil(ms), callback };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  /** Runs each timer at its own moment. `between` lets what they set off come to rest. */
  async advance(ms: number, between?: () => Promise<void>): Promise<void> {
    const end = this.elapsed + ms;
    for (let next; (next = this.nextTimer()) && next.at <= end;) {
      this.elapsed = Math.max(this.elapsed, next.at);
      this.timers.delete(next);
      next.callback();
      if ((this.nextTimer()?.at ?? Infinity) > this.elapsed) await between?.();
    }
    this.elapsed = end;
  }

  /** Time passes and nothing runs, as in a process that is stalled or frozen. */
  stall(ms: number): void {
    this.elapsed += ms;
  }

  /** Moves the time of day alone, as an operator or NTP does. */
  set(byMs: number): void {
    this.startedAt += byMs;
  }

  private nextTimer(): Timer | undefined {
    let next: Timer | undefined;
    for (const timer of this.timers) if (!next || timer.at < next.at) next = timer;
    return next;
  }
}
