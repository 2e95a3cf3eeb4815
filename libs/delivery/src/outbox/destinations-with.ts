import { sql, type Sql, type SqlQueries } from '@waybill/database';
import { ownTurn } from '@waybill/runtime';
import { NIL } from 'uuid';

export const DESTINATIONS_A_PAGE = 200;

/**
 * The destinations that have a delivery of that kind, a page at a time. It skips from one to the next along a
 * partial index of `deliveries`, which the condition must match, so other destinations cost nothing.
 */
export async function* destinationsWith(queries: SqlQueries, condition: Sql): AsyncGenerator<string[]> {
  const firstAfter = (id: Sql) =>
    sql`(select destination_id from deliveries where ${condition} and destination_id > ${id} order by destination_id limit 1)`;
  for (let after: string | undefined = NIL; after;) {
    const rows: { id: string }[] = await queries.query(sql`
      with recursive found (id, place) as (
        select ${firstAfter(sql`${after}`)}, 1
        union all select ${firstAfter(sql`found.id`)}, place + 1 from found
        where found.id is not null and place < ${DESTINATIONS_A_PAGE})
      select id from found where id is not null order by place`);
    if (rows.length > 0) yield rows.map(({ id }) => id);
    after = rows[DESTINATIONS_A_PAGE - 1]?.id;
    if (after) await ownTurn();
  }
}
