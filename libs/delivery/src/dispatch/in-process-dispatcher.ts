import { Injectable } from '@nestjs/common';
import { Clock, type Cancel } from '@waybill/runtime';
import { Dispatcher, type TakeTurn } from './dispatcher';

@Injectable()
export class InProcessDispatcher extends Dispatcher {
  readonly redis = null;
  private taker: { takeTurn: TakeTurn; freeSlots: number } | null = null;
  private readonly line = new Set<string>();
  /** Only a destination's earliest timer is kept; the turn that it starts finds the next. */
  private readonly timers = new Map<string, { at: number; cancel: Cancel }>();

  constructor(private readonly clock: Clock) {
    super();
  }

  wake(destinationId: string, afterMs = 0): void {
    if (!this.taker) return;
    if (afterMs > 0) return this.setTimer(destinationId, afterMs);
    this.line.add(destinationId);
    queueMicrotask(() => this.giveTurns());
  }

  startTakingTurns(takeTurn: TakeTurn, atOnce: number): void {
    this.taker = { takeTurn, freeSlots: atOnce };
  }

  stopTakingTurns(): void {
    this.taker = null;
    for (const { cancel } of this.timers.values()) cancel();
    this.timers.clear();
    this.line.clear();
  }

  waiting(): Promise<number> {
    return Promise.resolve(this.line.size);
  }

  private setTimer(destinationId: string, afterMs: number): void {
    const at = this.clock.now() + afterMs;
    const earlier = this.timers.get(destinationId);
    if (earlier && earlier.at <= at) return;
    earlier?.cancel();
    const cancel = this.clock.after(afterMs, () => {
      this.timers.delete(destinationId);
      this.wake(destinationId);
    });
    this.timers.set(destinationId, { at, cancel });
  }

  private giveTurns(): void {
    const { taker } = this;
    for (const destinationId of this.line) {
      if (!taker?.freeSlots) return;
      this.line.delete(destinationId);
      taker.freeSlots--;
      void taker.takeTurn(destinationId).finally(() => {
        taker.freeSlots++;
        this.giveTurns();
      });
    }
  }
}
