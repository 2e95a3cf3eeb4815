import type { DeliveryFilter, DestinationStatus } from '@waybill/contracts';
import { among, joined, sql, type Queries, type Sql } from '@waybill/database';
import type { DeliveryState, Trigger } from '@waybill/domain';

export const FILTERED_STATES: Record<DeliveryFilter, DeliveryState[]> = {
  failed: ['failed'],
  pending: ['queued', 'retrying'],
  delivered: ['delivered'],
  skipped: ['skipped'],
};

interface Delivery {
  state: DeliveryState;
  event: Trigger;
}

/** Trouble shows first, then work under way. Otherwise the latest phase decides: a delivered partial is not enough. */
export function dominantState(deliveries: Delivery[]): DeliveryState {
  const open = (['failed', 'retrying', 'queued'] as const).find((wanted) =>
    deliveries.some(({ state }) => state === wanted),
  );
  if (open) return open;
  const had = (wanted: Trigger) => deliveries.some(({ event }) => event === wanted);
  // A destination may take bookings alone.
  const phase = (['complete', 'partial', 'abandoned'] as const).find(had) ?? 'booking';
  return deliveries.some(({ state, event }) => event === phase && state === 'delivered')
    ? 'delivered'
    : 'skipped';
}

/** A receipt stands in for a delivered row that has been purged. */
export function deliveriesOf(submissionIds: string[]): Sql {
  return sql`
    select submission_id, destination_id, event, state from deliveries where submission_id ${among(submissionIds)}
    union all
    select submission_id, destination_id, event, 'delivered' from receipts where submission_id ${among(submissionIds)} and delivered`;
}

/** By submission id. */
export async function destinationStatuses(
  queries: Queries,
  submissionIds: string[],
): Promise<Map<string, DestinationStatus[]>> {
  const grouped = new Map(submissionIds.map((id) => [id, new Map<string, Delivery[]>()]));
  const rows = await queries.query<Delivery & { submission_id: string; destination_id: string }>(
    deliveriesOf(submissionIds),
  );
  for (const row of rows) {
    const byDestination = grouped.get(row.submission_id);
    byDestination?.set(row.destination_id, [...(byDestination.get(row.destination_id) ?? []), row]);
  }
  return new Map(
    [...grouped].map(([id, byDestination]) => [
      id,
      [...byDestination]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([destinationId, deliveries]) => ({ destinationId, status: dominantState(deliveries) })),
    ]),
  );
}

function inStates(filter: DeliveryFilter): Sql {
  return sql`state in (${joined(FILTERED_STATES[filter].map((state) => sql`${state}`))})`;
}

/** Holds for every submission that the filter wants, and for some more. `offset 0` keeps PostgreSQL from hashing the whole table. */
export function deliveryPrefilter(filter: DeliveryFilter, submissionId: Sql): Sql {
  const kept = sql`exists (select 1 from deliveries where submission_id = ${submissionId} and ${inStates(filter)} limit 1 offset 0)`;
  return filter === 'delivered'
    ? sql`(${kept} or exists (select 1 from receipts where submission_id = ${submissionId} limit 1 offset 0))`
    : kept;
}

export function submissionsInState(destinationIds: string[], filter: DeliveryFilter, limit: number): Sql {
  return sql`select submission_id from deliveries
    where destination_id ${among(destinationIds)} and ${inStates(filter)} limit ${limit}`;
}
