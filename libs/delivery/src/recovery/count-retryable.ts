import { byWeight, given, sql, type Sql, type SqlQueries } from '@waybill/database';
import { ownTurn } from '@waybill/runtime';
import { IS_FAILED } from '../outbox/delivery-counts';
import { PARKED_FROM } from '../outbox/parking';
import type { Standing } from './standings';

/** The most rows that one statement counts. */
const SLICE_ROWS = 5000;
/** What looking at a destination costs, in rows. */
const PROBE_ROWS = 10;

/** A stretch of an index over a destination's deliveries, and which of its rows count. */
interface Stretch {
  rows: Sql;
  key: Sql;
  after: number;
  counted: Sql;
  mostRows(standing: Standing): number;
}

/** A large backlog is counted in slices, with other requests served in between. */
async function countIn(
  queries: SqlQueries,
  standings: Standing[],
  stretch: Stretch,
  add: (id: string, count: number) => void,
): Promise<void> {
  const { rows, key, counted } = stretch;
  const following = sql`from deliveries where destination_id = slice_of and ${rows} and ${key} > slice_after`;
  const unfinished = standings
    .map((each) => ({ slice_of: each.id, slice_after: stretch.after, size: stretch.mostRows(each) }))
    .filter(({ size }) => size > 0);
  while (unfinished.length > 0) {
    for (const batch of byWeight(unfinished.splice(0), ({ size }) => size + PROBE_ROWS, SLICE_ROWS)) {
      await ownTurn();
      const slices = await queries.query<{ id: string; upto: number | null; count: number }>(sql`
        with slices as materialized (
          select slice_of, slice_after,
            (select ${key} ${following} and ${key} < ${PARKED_FROM} order by ${key} limit 1 offset ${SLICE_ROWS}) as upto
          from ${given({ slice_of: 'uuid', slice_after: 'bigint' }, batch)})
        select slice_of as id, upto,
          (select count(*) ${following} and ${key} <= coalesce(upto, ${PARKED_FROM - 1}) and ${counted}) as count
        from slices`);
      for (const { id, upto, count } of slices) {
        add(id, count);
        if (upto !== null) unfinished.push({ slice_of: id, slice_after: upto, size: SLICE_ROWS });
      }
    }
  }
}

/** By destination, how many deliveries a retry would queue. Those that are due, in flight or parked need none. */
export async function countRetryable(
  queries: SqlQueries,
  standings: Standing[],
  since: number,
  now: number,
): Promise<Map<string, number>> {
  const counts = new Map(standings.map(({ id, failed }) => [id, since > 0 ? 0 : failed]));
  const add = (id: string, count: number) => void counts.set(id, (counts.get(id) ?? 0) + count);
  const failed: Stretch = {
    rows: IS_FAILED,
    key: sql`queued_at`,
    after: since - 1,
    counted: sql`true`,
    mostRows: (standing) => standing.failed,
  };
  const postponed: Stretch = {
    rows: sql`due_at is not null`,
    key: sql`due_at`,
    after: now,
    // `is true` keeps the planners to the index of pending rows.
    counted: sql`(state = 'retrying' and queued_at >= ${since}) is true`,
    mostRows: (standing) => standing.waiting,
  };
  for (const stretch of since > 0 ? [failed, postponed] : [postponed])
    await countIn(queries, standings, stretch, add);
  return counts;
}
