import { sql, type SqlQueries } from '@waybill/database';

/** The form of the response, destination or delivery that has this id. */
export async function formBehind(queries: SqlQueries, id: string): Promise<string | undefined> {
  const [found] = await queries.query<{ form_id: string }>(sql`
    select form_id from submissions where id = ${id}
    union all select form_id from destinations where id = ${id}
    union all select form_id from deliveries join destinations on destinations.id = destination_id
      where deliveries.id = ${id}`);
  return found?.form_id;
}
