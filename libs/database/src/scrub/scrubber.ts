import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database } from '../database';
import type { Queries } from '../queries';
import { sql } from '../sql';
import { Upkeep } from '../upkeep';
import { takeDeletions } from './deletions';
import { fullTextTables, mergeSomeAway, segmentsWithErasedTerms } from './erased-terms';
import { zeroUnusedSpace, type FileFacts } from './unused-space';
import { checkpoint, emptyWriteAheadLog } from './write-ahead-log';

/** The page before it holds only the schema. */
const FIRST_PAGE = 2;
/** A page has 4 KiB. */
const BATCH_PAGES = 256;
/** Leaves the disk and the one connection to intake for most of the time. */
const PAUSE_MS = 25;
/** A step of merging the search index gets through fewer pages. */
const MERGE_PAUSE_MS = 10;
/** A write during a pass can renumber a page, and so move it behind the pass. The next one finds it. */
const PASSES = 2;

async function scrubBatch(tx: Queries, first: number): Promise<{ wrote: boolean; areMore: boolean }> {
  const [file] = await tx.query<FileFacts>(
    sql`select page_count as pageCount, auto_vacuum as autoVacuum from pragma_page_count, pragma_auto_vacuum`,
  );
  if (!file) throw new Error('SQLite did not report the size of its file.');
  const numbers = Array.from({ length: BATCH_PAGES }, (_, offset) => first + offset);
  const pages = await tx.query<{ pgno: number; data: ArrayBuffer }>(
    sql`select pgno, data from json_each(${JSON.stringify(numbers)}) cross join sqlite_dbpage on pgno = value`,
  );
  let wrote = false;
  for (const { pgno, data } of pages) {
    const page = Buffer.from(data);
    if (!zeroUnusedSpace(page, file)) continue;
    await tx.query(sql`update sqlite_dbpage set data = unhex(${page.toString('hex')}) where pgno = ${pgno}`);
    wrote = true;
  }
  return { wrote, areMore: first + BATCH_PAGES <= file.pageCount };
}

/**
 * Removes what deleted rows leave in SQLite's files. `secure_delete` zeroes a row where it is, but not the copies
 * that stayed in the unused space of other pages when it was moved, nor those in the log. `vacuum` would stop intake
 * for as long as it takes to copy the database, so the pages are rewritten in ordinary transactions.
 */
@Injectable()
export class Scrubber {
  private passesOwed = 0;
  private nextPage = FIRST_PAGE;

  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
  ) {}

  /** Makes one pass over the file, if one is owed. When a reader holds the log back, the next call goes on with it. */
  async carryOn(signal?: AbortSignal): Promise<void> {
    if (this.database.dialect !== 'sqlite') return;
    if (this.nextPage === FIRST_PAGE && (await takeDeletions(this.database))) this.passesOwed = PASSES;
    if (this.passesOwed === 0) return;
    if (this.nextPage === FIRST_PAGE && !(await this.dropErasedTerms(signal))) return;
    for (;;) {
      const { wrote, areMore } = await this.upkeep.batch((tx) => scrubBatch(tx, this.nextPage));
      if (!areMore) break;
      this.nextPage += BATCH_PAGES;
      // A log that grew behind a backup would be copied in one long step when the backup ends.
      if (wrote && !(await checkpoint(this.database))) return;
      await sleep(PAUSE_MS);
      if (signal?.aborted) return;
    }
    if (!(await emptyWriteAheadLog(this.database))) return;
    this.nextPage = FIRST_PAGE;
    this.passesOwed--;
  }

  /** Before a pass, which then finds what the merging has left behind. Says whether it came to the end. */
  private async dropErasedTerms(signal?: AbortSignal): Promise<boolean> {
    for (const table of await fullTextTables(this.database)) {
      let segments = await segmentsWithErasedTerms(this.database, table);
      while (segments.length > 0) {
        segments = await this.upkeep.batch((tx) => mergeSomeAway(tx, table, segments));
        if (!(await checkpoint(this.database))) return false;
        await sleep(MERGE_PAUSE_MS);
        if (signal?.aborted) return false;
      }
    }
    return true;
  }
}
