import { among, BATCH_ROWS, byWeight, NOW, sql, type Flag, type SqlQueries } from '@waybill/database';
import type { RetrySchedule } from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';
import { CONFIG_STAMP, type Stamped } from '../activity/groups/origins';
import { countOf } from '../outbox/delivery-counts';

/** What decides whether a bulk action concerns a destination. */
export interface Standing extends Stamped {
  formId: string;
  enabled: Flag;
  paused: Flag;
  /** It will be resumed once its backlog has been parked. */
  resuming: Flag | null;
  held: Flag | null;
  reconnectNeeded: Flag | null;
  retry: RetrySchedule;
  waiting: number;
  failed: number;
}

export function inBatchesOfRows<Item>(items: Item[]): Item[][] {
  return byWeight(items, () => 1, BATCH_ROWS);
}

/** In order of id, which is the order in which their rows are locked. */
export async function loadStandings(queries: SqlQueries, destinationIds: string[]): Promise<Standing[]> {
  const standings: Standing[] = [];
  for (const ids of inBatchesOfRows(destinationIds.toSorted())) {
    await ownTurn();
    const rows = await queries.query<Standing>(sql`
      select id, form_id as "formId", connection_id as "connectionId", enabled, paused, retry,
        ${CONFIG_STAMP} as "configStamp", octet_length(sealed_config) as "configBytes", held_until > ${NOW} as held,
        (select resuming from recoveries where destination_id = destinations.id) as resuming,
        (select broken_at is not null from connections where id = connection_id) as "reconnectNeeded",
        ${countOf('waiting')} as waiting, ${countOf('failed')} as failed
      from destinations where id ${among(ids)} order by id`);
    standings.push(...rows);
  }
  return standings;
}
