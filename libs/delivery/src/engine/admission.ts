/** Fewer than the database has connections, and on SQLite a few milliseconds of one turn of the event loop. */
export const ROUNDS_AT_ONCE = 4;
/** Then a claim goes next, so that a fresh submission does not wait for all the busy destinations to finish. */
const MOST_SETTLES_IN_A_ROW = 4;

type Purpose = 'settle' | 'claim';

/** Lets a few rounds use the database at a time. Those with results go first, as results cannot be made again. */
export class Admission {
  private readonly lines: Record<Purpose, (() => void)[]> = { settle: [], claim: [] };
  private running = 0;
  private settlesInARow = 0;
  private isScheduled = false;

  async run<Result>(purpose: Purpose, round: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((admit) => {
      this.lines[purpose].push(admit);
      this.admitSoon();
    });
    try {
      return await round();
    } finally {
      this.running--;
      this.admitSoon();
    }
  }

  /** In the next turn of the event loop: requests are served in between, and results that arrive together share a round. */
  private admitSoon(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      for (let admit; this.running < ROUNDS_AT_ONCE && (admit = this.next()); this.running++) admit();
    });
  }

  private next(): (() => void) | undefined {
    const { settle, claim } = this.lines;
    const isSettlesTurn =
      settle.length > 0 && (claim.length === 0 || this.settlesInARow < MOST_SETTLES_IN_A_ROW);
    this.settlesInARow = isSettlesTurn ? this.settlesInARow + 1 : 0;
    return (isSettlesTurn ? settle : claim).shift();
  }
}
