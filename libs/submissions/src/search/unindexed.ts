// Which responses have yet to be indexed: those whose mark the tallier has passed on, and those from before the index.
import type { Position } from '@waybill/contracts';
import {
  among,
  BATCH_ROWS,
  firstBatch,
  given,
  joinByKey,
  NOW,
  sql,
  type Flag,
  type Sql,
  type SqlQueries,
} from '@waybill/database';
import { revisionBytes } from '@waybill/delivery';
import { MINUTE } from '@waybill/domain';
import { NIL } from 'uuid';

/** A larger response is not even read. Every search of its form looks at it instead. */
export const LARGEST_INDEXED = 100_000;
/** A byte may become a term, which costs several times as much to write as to read. */
const TERM_WEIGHT = 10;
/** Most partial responses are replaced within this time, and on SQLite replacing an entry has the index rewritten. */
const PARTIAL_WAIT_MS = 30 * MINUTE;

export interface Unindexed extends Position {
  revision_id: string;
  /** What its entry was made from, if it has one. */
  indexed_id: string | null;
  isUnsettled: Flag;
  size: number;
}

/** One index probe for each form, however many marks it has. */
export async function formsToIndex(queries: SqlQueries): Promise<string[]> {
  const after = (id: Sql) =>
    sql`(select form_id from search_marks where form_id > ${id} order by form_id limit 1)`;
  const rows = await queries.query<{ id: string }>(sql`
    with recursive marked (id) as (
      select ${after(sql`${NIL}`)} union all select ${after(sql`marked.id`)} from marked where id is not null)
    select id from marked
    where (select due_at from search_marks where form_id = marked.id order by due_at limit 1) <= ${NOW}
    union select form_id from search_states where backfill_at is not null`);
  return rows.map(({ id }) => id);
}

/** As many of the first of these as make one batch. */
async function weighed(tx: SqlQueries, ids: string[]): Promise<Unindexed[]> {
  if (ids.length === 0) return [];
  const wanted = ids.map((wanted, place) => ({ wanted, place }));
  const rows = await tx.query<Unindexed>(sql`
    select submissions.id, created_at as at, submissions.revision_id, search_entries.revision_id as indexed_id,
      ${revisionBytes(sql`submissions.revision_id`)} as size,
      case when phase = 'partial' then (select submitted_at between ${NOW} - ${PARTIAL_WAIT_MS - 1} and ${NOW}
        from revisions where revisions.id = submissions.revision_id) end as "isUnsettled"
    from ${given({ wanted: 'uuid', place: 'int' }, wanted)} ${joinByKey('submissions', sql`submissions.id = wanted`)}
    ${joinByKey('search_entries', sql`submission_id = wanted`, 'left')} order by place`);
  return firstBatch(
    rows.map((row) => ({ ...row, bytes: row.size > LARGEST_INDEXED ? 0 : TERM_WEIGHT * row.size })),
  );
}

/** Call under `lockTallies`, as marks are passed on under it too. The mark of a recent partial response is put off. */
export async function takeMarked(
  tx: SqlQueries,
  formId: string,
): Promise<{ settled: Unindexed[]; putOff: Unindexed[] }> {
  const marks = await tx.query<{ id: string }>(sql`
    select submission_id as id from search_marks where form_id = ${formId} and due_at <= ${NOW}
    order by due_at, submission_id limit ${BATCH_ROWS}`);
  const batch = await weighed(
    tx,
    marks.map(({ id }) => id),
  );
  const [settled, putOff] = [batch.filter((row) => !row.isUnsettled), batch.filter((row) => row.isUnsettled)];
  const marksOf = (rows: Unindexed[]) => sql`submission_id ${among(rows.map(({ id }) => id))}`;
  if (settled.length > 0) await tx.query(sql`delete from search_marks where ${marksOf(settled)}`);
  if (putOff.length > 0)
    await tx.query(
      sql`update search_marks set due_at = ${NOW} + ${PARTIAL_WAIT_MS} where ${marksOf(putOff)}`,
    );
  return { settled, putOff };
}

/** The next of the responses from before the index. One that moves in or out of Spam meanwhile gets a mark. */
export async function takeBackfilled(tx: SqlQueries, formId: string): Promise<Unindexed[]> {
  const [before] = await tx.query<Position>(sql`
    select backfill_at as at, backfill_id as id from search_states where form_id = ${formId} and backfill_at is not null`);
  if (!before) return [];
  const next = (spam: boolean) => sql`
    select * from (select id, created_at from submissions
      where form_id = ${formId} and spam = ${spam} and (created_at, id) < (${before.at}, ${before.id})
      order by created_at desc, id desc limit ${BATCH_ROWS}) as next`;
  const found = await tx.query<{ id: string }>(
    sql`${next(false)} union all ${next(true)} order by created_at desc, id desc limit ${BATCH_ROWS}`,
  );
  const batch = await weighed(
    tx,
    found.map(({ id }) => id),
  );
  const last = batch.length < found.length || found.length === BATCH_ROWS ? batch.at(-1) : undefined;
  await tx.query(sql`
    update search_states set backfill_at = ${last?.at ?? null}, backfill_id = ${last?.id ?? null} where form_id = ${formId}`);
  return batch;
}
