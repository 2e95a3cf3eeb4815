import { among, lockRows, sql, type Sql, type SqlQueries } from '@waybill/database';

/** Locks them in order, so that two bulk actions cannot deadlock. Returns those that it changed. */
export async function changeDestinations(
  tx: SqlQueries,
  ids: string[],
  changes: Sql,
  where: Sql,
): Promise<string[]> {
  const rows = await tx.query<{ id: string }>(sql`
    update destinations set ${changes} where id in (
      select id from destinations where id ${among(ids)} and ${where} order by id ${lockRows('destinations')})
    returning id`);
  return rows.map(({ id }) => id);
}
