import { sql, type SqlQueries } from '@waybill/database';

/** Of every workspace, by id and oldest first, for the operator's commands. */
export async function workspaceNames(queries: SqlQueries): Promise<Map<string, string>> {
  const rows = await queries.query<{ id: string; name: string }>(
    sql`select id, name from workspaces order by created_at, id`,
  );
  return new Map(rows.map(({ id, name }) => [id, name]));
}
