import { Injectable } from '@nestjs/common';
import { MetadataScanner } from '@nestjs/core';
import { log } from '@waybill/settings';

/**
 * Adds what `@Interval` lacks. A chore runs at the start too, never overlaps itself, and is awaited at shutdown.
 * `@Cron` can prevent overlap by itself, but it follows the wall clock, and puts a run off when that is set back.
 */
@Injectable()
export class ChoreRunner {
  private readonly running = new Map<string, Promise<void>>();
  private readonly stopping = new AbortController();
  private hasStarted = false;

  /** Runs each chore of these providers once. Every method of theirs must be a chore. */
  start(providers: object[]): void {
    this.hasStarted = true;
    for (const provider of providers) {
      for (const method of new MetadataScanner().getAllMethodNames(Reflect.getPrototypeOf(provider)))
        (Reflect.get(provider, method) as () => void).call(provider);
    }
  }

  /** A failure is logged. A long chore should give up when the signal aborts. */
  run(name: string, chore: (signal: AbortSignal) => Promise<void>): void {
    const { signal } = this.stopping;
    // The scheduler sets its timers before the worker has started, and clears them after it has stopped.
    if (!this.hasStarted || signal.aborted || this.running.has(name)) return;
    const work = chore(signal)
      .catch((error: unknown) => log.error({ chore: name, err: error }, 'chore failed'))
      .finally(() => this.running.delete(name));
    this.running.set(name, work);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.running.values());
  }
}
