import { Injectable } from '@nestjs/common';
import { MemoryBudget, ownTurn } from '@waybill/runtime';
import { BATCH_MEMORY } from './batches';
import { Database } from './database';
import type { Queries } from './queries';
import { emptyWriteAheadLog } from './scrub/write-ahead-log';

/** Runs the batches of repairs, deletion and the purge: a few at a time, with other requests served in between. */
@Injectable()
export class Upkeep {
  constructor(
    private readonly database: Database,
    private readonly budget: MemoryBudget,
  ) {}

  /** One batch, as a transaction. */
  batch<Result>(work: (tx: Queries) => Promise<Result>): Promise<Result> {
    return this.budget.upkeep.during(BATCH_MEMORY, async () => {
      await ownTurn();
      return this.database.transaction(work);
    });
  }

  /** Repeats a batch for as long as it says that more may be left. */
  async repeat(work: (tx: Queries) => Promise<boolean>): Promise<void> {
    while (await this.batch(work));
  }

  /**
   * Called after an erasure, to wipe the copies of its rows that can be reached at once. On SQLite `Scrubber` finds
   * the rest soon after; PostgreSQL's vacuum works by itself.
   */
  async wipeErasedRows(): Promise<void> {
    if (this.database.dialect === 'sqlite') await emptyWriteAheadLog(this.database);
  }
}
