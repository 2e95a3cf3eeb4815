// Which responses have yet to be counted: those that triggers have marked, and all of a form that is being recounted.
import type { Position } from '@waybill/contracts';
import {
  among,
  BATCH_ROWS,
  firstBatch,
  given,
  ROW_BYTES,
  sql,
  type Sql,
  type SqlQueries,
} from '@waybill/database';
import { revisionBytes } from '@waybill/delivery';
import { NIL } from 'uuid';
import type { Delivered } from './response-entries';

const NEWEST: Position = { at: Number.MAX_SAFE_INTEGER, id: NIL };

export interface Untallied {
  ids: string[];
  delivered: Delivered[];
}

/** For a row of `forms`: its responses were there before the tallies, or its days are those of another zone. */
export const NEEDS_RECOUNT = sql`exists (select 1 from tally_states where form_id = forms.id and (recount_at is not null
  or time_zone <> (select time_zone from workspaces where workspaces.id = forms.workspace_id)))`;

const weightOf = (revisionId: Sql) => sql`${revisionBytes(revisionId)} + ${ROW_BYTES}`;

export async function hasUntallied(queries: SqlQueries, formId: string): Promise<boolean> {
  const rows = await queries.query(sql`select 1 from forms where id = ${formId} and (${NEEDS_RECOUNT}
    or (select submission_id from tally_marks where form_id = ${formId} order by submission_id desc limit 1) is not null)`);
  return rows.length > 0;
}

/** One index probe for each form, however many marks it has. */
export async function markedForms(queries: SqlQueries): Promise<string[]> {
  const after = (id: Sql) =>
    sql`(select form_id from tally_marks where form_id > ${id} order by form_id limit 1)`;
  const rows = await queries.query<{ id: string }>(sql`
    with recursive marked (id) as (
      select ${after(sql`${NIL}`)} union all select ${after(sql`marked.id`)} from marked where id is not null)
    select id from marked where id is not null`);
  return rows.map(({ id }) => id);
}

export async function formsToRecount(queries: SqlQueries): Promise<string[]> {
  const rows = await queries.query<{ id: string }>(sql`select id from forms where ${NEEDS_RECOUNT}`);
  return rows.map(({ id }) => id);
}

/** The newest first. A change that commits after this keeps its mark, so read the responses only afterwards. */
export async function takeMarked(tx: SqlQueries, formId: string): Promise<Untallied> {
  const marks = await tx.query<{ id: string }>(sql`
    select submission_id as id from tally_marks where form_id = ${formId} order by submission_id desc limit ${BATCH_ROWS}`);
  if (marks.length === 0) return { ids: [], delivered: [] };
  const marked = [...new Set(marks.map(({ id }) => id))].map((marked) => ({ marked }));
  const weighed = await tx.query<{ id: string; bytes: number }>(sql`
    select marked as id, ${weightOf(sql`(select revision_id from submissions where id = marked)`)} as bytes
    from ${given({ marked: 'uuid' }, marked)}`);
  const ids = firstBatch(weighed).map(({ id }) => id);
  const taken = await tx.query<{ submission_id: string; destination_id: string | null }>(sql`
    delete from tally_marks where form_id = ${formId} and submission_id ${among(ids)}
    returning submission_id, destination_id`);
  return { ids, delivered: taken.filter((mark): mark is Delivered => mark.destination_id !== null) };
}

/** Where the form's recount goes on, if it has one. A change of time zone starts one. Call under `lockTallies`. */
export async function recountPosition(
  tx: SqlQueries,
  formId: string,
  timeZone: string,
): Promise<Position | null> {
  await tx.query(sql`
    insert into tally_states (form_id, time_zone) values (${formId}, ${timeZone})
    on conflict (form_id) do update set time_zone = excluded.time_zone, recount_at = ${NEWEST.at}, recount_id = ${NEWEST.id}
    where tally_states.time_zone <> excluded.time_zone`);
  const [position] = await tx.query<Position>(sql`
    select recount_at as at, recount_id as id from tally_states where form_id = ${formId} and recount_at is not null`);
  return position ?? null;
}

export async function takeRecounted(tx: SqlQueries, formId: string, before: Position): Promise<Untallied> {
  const found = await tx.query<Position & { bytes: number }>(sql`
    select id, created_at as at, ${weightOf(sql`submissions.revision_id`)} as bytes from submissions
    where form_id = ${formId} and spam = ${false} and (created_at, id) < (${before.at}, ${before.id})
    order by created_at desc, id desc limit ${BATCH_ROWS}`);
  const batch = firstBatch(found);
  const next = batch.length < found.length || found.length === BATCH_ROWS ? batch.at(-1) : undefined;
  await tx.query(sql`
    update tally_states set recount_at = ${next?.at ?? null}, recount_id = ${next?.id ?? null} where form_id = ${formId}`);
  return { ids: batch.map(({ id }) => id), delivered: [] };
}
