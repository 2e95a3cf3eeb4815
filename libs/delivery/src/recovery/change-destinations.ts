import { among, lockRows, sql, type Sql, type SqlQueries } from '@waybill/database';
import { KEEP_FROM_REMOVAL } from '../outbox/routing';

/** Call before locking or adding their recoveries, since a removal locks the destination first. It stops no round. */
export async function keepFromRemoval(tx: SqlQueries, ids: string[]): Promise<void> {
  await tx.query(sql`select 1 from destinations where id ${among(ids)} order by id ${KEEP_FROM_REMOVAL}`);
}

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

/** A bulk Resume ends a pause only once the backlog is parked, and must not undo a later Pause. Returns those it spared. */
export async function callOffResume(queries: SqlQueries, ids: string[]): Promise<string[]> {
  const rows = await queries.query<{ id: string }>(sql`
    update recoveries set resuming = ${false} where destination_id in (
      select destination_id from recoveries where destination_id ${among(ids)} and resuming
      order by destination_id ${lockRows('recoveries')})
    returning destination_id as id`);
  return rows.map(({ id }) => id);
}
