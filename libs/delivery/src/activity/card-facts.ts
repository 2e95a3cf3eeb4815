import type { RepairProgress } from '@waybill/contracts';
import { among, sql, type Queries } from '@waybill/database';
import { ofFirstFailed } from '../outbox/delivery-counts';
import { loadBacklogs, type Backlog } from './backlog';
import type { StoredDelivery } from './delivery-row';
import { latestDeliveries, listsOf } from './latest-deliveries';
import { withPresentAdvice } from './present-advice';

export interface CardFacts {
  backlog: Backlog;
  reconnectNeeded: boolean;
  retriesExhausted: boolean;
  /** The newest row in each state but `queued`, newest first. */
  latest: StoredDelivery[];
  days: { day: string; delivered: number; failed: number }[];
  repair: RepairProgress | null;
}

type Of<Row> = Row & { destination_id: string };

/** Everything that these destinations' cards show, by destination, in a fixed number of queries. */
export async function loadCardFacts(
  queries: Queries,
  ids: string[],
  firstDay: string,
): Promise<Map<string, CardFacts>> {
  const backlogs = await loadBacklogs(queries, ids);
  const notFailed = await queries.query<StoredDelivery>(
    latestDeliveries({
      lists: listsOf(ids, ['delivered', 'retrying', 'skipped']),
      each: 1,
      where: sql`and event <> 'test'`,
    }),
  );
  const failed = await queries.query<StoredDelivery>(sql`
    select deliveries.* from destinations cross join deliveries
    where destinations.id ${among(ids)} and deliveries.id = ${ofFirstFailed(sql`id`, sql`changed_at desc, id desc`)}`);
  const latest = (await withPresentAdvice(queries, [...notFailed, ...failed])).sort(
    (a, b) => b.changed_at - a.changed_at || (a.id < b.id ? 1 : -1),
  );
  const failedIds = failed.map(({ id }) => id);
  const exhausted = await queries.query<Of<object>>(sql`
    select destination_id from deliveries join attempts on delivery_id = deliveries.id and number = deliveries.attempts
    where deliveries.id ${among(failedIds)} and outcome in ('retry', 'rate_limited')`);
  const days = await queries.query<Of<CardFacts['days'][number]>>(
    sql`select * from delivery_days where destination_id ${among(ids)} and day >= ${firstDay}`,
  );
  const repairs = await queries.query<Of<RepairProgress>>(
    sql`select * from repairs where destination_id ${among(ids)} order by started_at`,
  );
  const disconnected = await queries.query<Of<object>>(sql`
    select destinations.id as destination_id from destinations join connections on connections.id = connection_id
    where destinations.id ${among(ids)} and broken_at is not null`);

  return new Map(
    backlogs.map((backlog) => {
      const own = (row: Of<object>) => row.destination_id === backlog.id;
      const repair = repairs.find(own);
      const facts: CardFacts = {
        backlog,
        reconnectNeeded: disconnected.some(own),
        retriesExhausted: exhausted.some(own),
        latest: latest.filter(own),
        days: days.filter(own),
        repair: repair
          ? { action: repair.action, done: repair.done, total: Math.max(repair.total, repair.done) }
          : null,
      };
      return [backlog.id, facts];
    }),
  );
}
