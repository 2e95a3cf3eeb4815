import { Refusal, type ExpiredCount, type Position, type RetentionTimes } from '@waybill/contracts';
import type { SqlQueries } from '@waybill/database';
import { ownTurn } from '@waybill/runtime';
import { daysFor, GROUPS, type Group } from './times';
import { judgeNext, START } from './verdicts';

/** A request counts this many batches, and leaves the rest to the next. */
const BATCHES_A_COUNT = 100;

const CURSOR = /^(spam|partial|complete)_(-?\d{1,16})_([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/;

function readCursor(cursor?: string): { first: Group; position: Position } {
  if (!cursor) return { first: GROUPS[0], position: START };
  const [, first, at, id] = CURSOR.exec(cursor) ?? [];
  if (!id) throw Refusal.invalidField('cursor', 'Use the nextCursor of the previous count.');
  return { first: first as Group, position: { at: Number(at), id } };
}

/** What these times would remove now, and what they would have to keep. */
export async function countExpired(
  queries: SqlQueries,
  formId: string,
  times: RetentionTimes,
  cursor?: string,
): Promise<ExpiredCount> {
  const removable = { complete: 0, partial: 0, spam: 0 };
  const kept = {
    failed: 0,
    waiting: 0,
    toBeAbandoned: 0,
    purgedFailure: 0,
    unknownHistory: 0,
    meeting: 0,
    link: 0,
  };
  const { first, position } = readCursor(cursor);
  let batches = 0;
  for (const group of GROUPS.slice(GROUPS.indexOf(first))) {
    let after = group === first ? position : START;
    while (daysFor(group, times) !== null) {
      if (batches++ === BATCHES_A_COUNT)
        return { removable, kept, nextCursor: `${group}_${after.at}_${after.id}` };
      await ownTurn();
      const { judged, last, areMore } = await judgeNext(queries, { formId, group, times }, after);
      for (const { verdict } of judged) {
        if (verdict === 'expired') removable[group]++;
        else if (verdict !== 'recent') kept[verdict]++;
      }
      if (!areMore) break;
      after = last;
    }
  }
  return { removable, kept, nextCursor: null };
}
