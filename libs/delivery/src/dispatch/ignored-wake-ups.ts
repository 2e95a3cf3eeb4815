import type { Cancel, Clock } from '@waybill/runtime';

/** Bull's notice of an ignored job comes on another connection, and so may arrive after that job has gone. */
const LATEST_NOTICE_MS = 1000;

interface Turn {
  destinationId: string;
  isOwed: boolean;
  /** Set once its job has gone from Redis. */
  cancelExpiry?: Cancel;
}

/**
 * Bull ignores a new job while one with the same id exists, even an active one whose round has already looked at the
 * database. It announces that it did so, and the worker that has the job then makes the wake-up good.
 */
export class IgnoredWakeUps {
  /** This worker's, by job id. */
  private readonly turns = new Map<string, Turn>();

  constructor(
    private readonly clock: Clock,
    private readonly wake: (destinationId: string) => void,
  ) {}

  noteBegun(jobId: string, destinationId: string): void {
    this.turns.get(jobId)?.cancelExpiry?.();
    this.turns.set(jobId, { destinationId, isOwed: false });
  }

  noteIgnored(jobId: string): void {
    const turn = this.turns.get(jobId);
    if (!turn) return;
    turn.isOwed = true;
    if (turn.cancelExpiry) this.makeGood(jobId, turn);
  }

  noteGone(jobId: string): void {
    const turn = this.turns.get(jobId);
    if (turn?.isOwed) this.makeGood(jobId, turn);
    else if (turn) turn.cancelExpiry = this.clock.after(LATEST_NOTICE_MS, () => this.turns.delete(jobId));
  }

  private makeGood(jobId: string, { destinationId, cancelExpiry }: Turn): void {
    cancelExpiry?.();
    this.turns.delete(jobId);
    this.wake(destinationId);
  }
}
