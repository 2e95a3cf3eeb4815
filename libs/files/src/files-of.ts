import { among, sql, type SqlQueries } from '@waybill/database';

export interface OwnedFile {
  id: string;
  name: string;
  size: number;
  type: string;
}

/** By submission id. One without files is absent. */
export async function countFilesOf(
  queries: SqlQueries,
  submissionIds: string[],
): Promise<Map<string, number>> {
  const rows = await queries.query<{ submission_id: string; count: number }>(
    sql`select submission_id, count(*) as count from files where submission_id ${among(submissionIds)} group by submission_id`,
  );
  return new Map(rows.map((row) => [row.submission_id, row.count]));
}

/** Also those that the respondent has replaced, for as long as they are stored. */
export function filesOf(queries: SqlQueries, submissionId: string): Promise<OwnedFile[]> {
  return queries.query(
    sql`select id, name, size, type from files where submission_id = ${submissionId} order by id`,
  );
}

/** Those of these that were uploaded to the form and that no submission has claimed. A respondent can name any id. */
export function unclaimedAmong(queries: SqlQueries, formId: string, ids: string[]): Promise<OwnedFile[]> {
  return queries.query(sql`
    select id, name, size, type from files where id ${among(ids)}
      and (cast(form_id as text) = ${formId} and submission_id is null and state = 'stored') is true order by id`);
}
