// SQLite blocks the event loop while it works, and PostgreSQL holds locks, so long jobs are cut into batches.
import { ownTurn } from '@waybill/runtime';

export const BATCH_ROWS = 500;
export const BATCH_BYTES = 1_000_000;
/** What writing one row of the outbox, with its indexes, weighs against bytes of text. */
export const ROW_BYTES = BATCH_BYTES / BATCH_ROWS;
/** A batch's text is in memory several times: as read, as parsed, and on its way to the database. */
export const BATCH_MEMORY = 4 * BATCH_BYTES;

/** Repeats a step, which handles up to `size` rows and says how many, until it comes up short. */
export async function inBatches(step: (size: number) => Promise<number>, size = BATCH_ROWS): Promise<void> {
  while ((await step(size)) >= size) await ownTurn();
}

/** Cuts a list into runs of at most `mostBytes`. An item that is heavier than that has a run to itself. */
export function byWeight<Item>(
  items: readonly Item[],
  bytesOf: (item: Item) => number,
  mostBytes = BATCH_BYTES,
): Item[][] {
  const runs: Item[][] = [];
  let room = -1;
  for (const item of items) {
    const bytes = bytesOf(item);
    if (bytes > room) {
      runs.push([]);
      room = mostBytes;
    }
    runs.at(-1)?.push(item);
    room -= bytes;
  }
  return runs;
}

/** As many of the first rows as make one batch. */
export function firstBatch<Row extends { bytes: number }>(rows: readonly Row[]): Row[] {
  return byWeight(rows, ({ bytes }) => bytes)[0] ?? [];
}
