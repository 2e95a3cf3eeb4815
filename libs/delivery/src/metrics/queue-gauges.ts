import { DESTINATION_KINDS } from '@waybill/contracts';
import { greatest, NOW, sql, type Queries } from '@waybill/database';
import { SECOND } from '@waybill/domain';
import { Gauge, Registry } from 'prom-client';
import { headOfLine } from '../engine/line';
import { countRunningWorkers } from '../engine/workers';
import { UNCLAIMED } from '../outbox/change-state';
import { countOf } from '../outbox/delivery-counts';
import { TEST_DUE_AT } from '../outbox/queue-deliveries';

interface Queue {
  kind: string;
  waiting: number;
  failed: number;
  overdue_ms: number | null;
}

/**
 * A row that a pause, a rate limit or an earlier row holds is not overdue, and one that a rate limit held is so only
 * since its release.
 */
function loadQueues(queries: Queries): Promise<Queue[]> {
  const own = sql`from deliveries where destination_id = destinations.id`;
  const isUntaken = sql`due_at > ${TEST_DUE_AT} and ${UNCLAIMED}`;
  return queries.query<Queue>(sql`
    select kind, sum(waiting) as waiting, sum(failed) as failed,
      max(case when not paused then ${NOW} - case when held_until > due_at then held_until else due_at end end) as overdue_ms
    from (
      select kind, paused, ${greatest(sql`coalesce(held_until, 0)`, sql`coalesce(throttled_until, 0)`)} as held_until,
        ${countOf('waiting')} as waiting, ${countOf('failed')} as failed,
        case when ordered
          then (select due_at from deliveries where id = ${headOfLine(sql`destinations.id`)} and ${isUntaken})
          else (select due_at ${own} and ${isUntaken} order by due_at limit 1) end as due_at
      from destinations) as queues
    group by kind`);
}

/** The state of the whole instance, read from the database, so every process reports the same. */
export async function readQueueGauges(queries: Queries): Promise<Registry> {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name, help, labelNames, registers: [registry] });
  const backlog = gauge('waybill_backlog', 'Deliveries that are waiting or have failed.', 'kind', 'state');
  const overdue = gauge(
    'waybill_oldest_due_age_seconds',
    'How long the oldest due delivery has waited for a worker to take it.',
    'kind',
  );
  const queues = await loadQueues(queries);
  for (const kind of DESTINATION_KINDS) {
    const queue = queues.find((each) => each.kind === kind);
    backlog.set({ kind, state: 'waiting' }, queue?.waiting ?? 0);
    backlog.set({ kind, state: 'failed' }, queue?.failed ?? 0);
    overdue.set({ kind }, Math.max(0, queue?.overdue_ms ?? 0) / SECOND);
  }
  gauge('waybill_workers', 'Workers that are looking for due deliveries.').set(
    await countRunningWorkers(queries),
  );
  return registry;
}
