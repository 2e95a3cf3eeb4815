import type { Position } from '@waybill/contracts';
import type { Database } from '@waybill/database';
import { candidatesFor, ROUNDS } from '../search/candidates';
import { placesOf } from '../search/newest-first';
import { scanQuery, type Scan, type ScannedRow } from './scan-query';

/** Rows that are read a thousand at a time outlive young collections, and the heap grows by over 100 MB. */
export const LARGEST_BATCH = 200;
/** Few of these come back, so more can be looked at in one query. */
const LARGEST_FILTERED_BATCH = 1000;

interface Batch {
  rows: ScannedRow[];
  areMore: boolean;
}

async function* amongCandidates(
  database: Database,
  scan: Scan,
  ids: string[],
  before: Position,
): AsyncGenerator<Batch> {
  // One batch is put in order by its own query.
  const ordered =
    ids.length > LARGEST_BATCH ? (await placesOf(database, ids, before)).map(({ id }) => id) : ids;
  for (let first = 0; first < ordered.length; first += LARGEST_BATCH) {
    const candidates = ordered.slice(first, first + LARGEST_BATCH);
    const rows = await database.query<ScannedRow>(scanQuery({ ...scan, candidates }, before, LARGEST_BATCH));
    yield { rows, areMore: first + LARGEST_BATCH < ordered.length };
  }
}

/** Reads back through a form's submissions. A search that has `kept` few of them goes on with the index's candidates. */
export async function* scanBatches(
  database: Database,
  scan: Scan,
  before: Position | null,
  firstBatchSize: number,
  kept: () => number,
): AsyncGenerator<Batch> {
  const { formId, words } = scan;
  const largest = scan.submissionPrefilter || scan.revisionPrefilter ? LARGEST_FILTERED_BATCH : LARGEST_BATCH;
  const rounds = scan.candidates ? [] : [...ROUNDS];
  for (let size = firstBatchSize, read = size; ; size = Math.min(4 * size, largest), read += size) {
    const rows = await database.query<ScannedRow>(scanQuery(scan, before, size));
    const last = rows.at(-1);
    yield { rows, areMore: last?.scanned === size };
    if (last?.scanned !== size) return;
    before = { at: last.created_at, id: last.id };

    const [round] = rounds;
    if (!words || !round || read < round.afterReading || kept() >= round.belowShare * read) continue;
    rounds.shift();
    const candidates = (await candidatesFor(database, [{ formId, words }], round.most)).get(formId);
    if (!candidates) continue;
    yield* amongCandidates(database, scan, candidates, before);
    return;
  }
}
