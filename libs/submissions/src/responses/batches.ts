import {
  among,
  byWeight,
  DestinationEntity,
  lockRows,
  ROW_BYTES,
  sql,
  type Flag,
  type Queries,
} from '@waybill/database';
import { revisionBytes } from '@waybill/delivery';

/** Cuts a choice of a form's responses into batches, by their answers and the deliveries that each may have. */
export async function batchesOf(queries: Queries, formId: string, ids: string[]): Promise<string[][]> {
  const rowsOfEach = 1 + (await queries.em.count(DestinationEntity, { formId }));
  const rows = await queries.query<{ id: string; bytes: number }>(
    sql`select id, ${revisionBytes(sql`submissions.revision_id`)} as bytes from submissions where id ${among(ids)}`,
  );
  return byWeight(rows, ({ bytes }) => bytes + rowsOfEach * ROW_BYTES).map((batch) =>
    batch.map(({ id }) => id),
  );
}

/** The form is checked here: in the statement, it would tempt SQLite to walk all of the form's submissions. */
export async function lockOfForm(
  tx: Queries,
  formId: string,
  ids: string[],
): Promise<{ id: string; spam: Flag }[]> {
  const rows = await tx.query<{ id: string; form_id: string; spam: Flag }>(
    sql`select id, form_id, spam from submissions where id ${among(ids)} order by id ${lockRows('submissions')}`,
  );
  return rows.filter((row) => row.form_id === formId);
}
