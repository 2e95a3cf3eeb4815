/** Resolves once the destination's round has ended, which is before its attempts have. It never rejects. */
export type TakeTurn = (destinationId: string) => Promise<void>;

/**
 * Decides which worker gives a destination its next turn, and when. A wake-up is only a hint: the database
 * knows what is owed, and the sweep finds whatever a lost hint would have.
 */
export abstract class Dispatcher {
  /** Returns at once and never throws. A turn starts afterwards; wake-ups close together may share one. */
  abstract wake(destinationId: string, afterMs?: number): void;

  /** Makes this process one that takes turns, that many at a time. */
  abstract startTakingTurns(takeTurn: TakeTurn, atOnce: number): void;

  abstract stopTakingTurns(): void;

  /** How many destinations are in line for a turn. */
  abstract waiting(): Promise<number>;

  /** The state of Redis, where there is one. */
  abstract get redis(): 'up' | 'down' | null;

  wakeAll(destinationIds: string[]): void {
    for (const id of new Set(destinationIds)) this.wake(id);
  }
}
