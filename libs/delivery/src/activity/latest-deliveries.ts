import type { Position } from '@waybill/contracts';
import { empty, given, joinTopRows, sql, type Queries, type Sql } from '@waybill/database';
import type { DeliveryState } from '@waybill/domain';
import { STORED_DELIVERY, type StoredDelivery } from './delivery-row';

/** One destination's rows in one state, which the history index holds in order. */
type List = { destination: string; wanted: DeliveryState };

export function listsOf(destinationIds: string[], states: readonly DeliveryState[]): List[] {
  return destinationIds.flatMap((destination) => states.map((wanted) => ({ destination, wanted })));
}

interface Selection {
  lists: List[];
  /** Rows for each list. */
  each: number;
  before?: Position | null;
  where?: Sql;
}

/** The newest rows of each list; newest first. */
export function latestDeliveries(
  { lists, each, before, where = empty }: Selection,
  columns = STORED_DELIVERY,
): Sql {
  const newest = sql`
    select id from deliveries as candidate
    where destination_id = given.destination and state = given.wanted ${where}
      ${before ? sql`and (changed_at, id) < (${before.at}, ${before.id})` : empty}
    order by changed_at desc, id desc limit ${each}`;
  return sql`
    select ${columns} from ${given({ destination: 'uuid', wanted: 'text' }, lists)} ${joinTopRows('deliveries', newest)}
    order by deliveries.changed_at desc, deliveries.id desc`;
}

/** The newest `count` rows of all these lists together. */
export async function latestOfAll(
  queries: Queries,
  lists: List[],
  count: number,
  before: Position | null,
): Promise<StoredDelivery[]> {
  if (lists.length <= count)
    return queries.query(sql`${latestDeliveries({ lists, each: count, before })} limit ${count}`);
  // With many destinations, only the lists with the newest first rows can have a part, and none older than those.
  const heads = await queries.query<List & { at: number }>(
    sql`${latestDeliveries({ lists, each: 1, before }, sql`destination, wanted, changed_at as at`)} limit ${count}`,
  );
  const where = sql`and changed_at >= ${heads[count - 1]?.at ?? 0}`;
  return queries.query(sql`${latestDeliveries({ lists: heads, each: count, before, where })} limit ${count}`);
}
