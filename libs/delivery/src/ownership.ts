// The way in for every id that a caller names. One from another workspace looks like one that does not exist.
import { Refusal } from '@waybill/contracts';
import { DestinationEntity, FormEntity, sql, type DestinationRecord, type Queries } from '@waybill/database';
import type { StoredDelivery } from './activity/delivery-row';

export async function findDestination(
  queries: Queries,
  workspaceId: string,
  id: string,
): Promise<DestinationRecord> {
  const { em } = queries;
  const destination = await em.findOne(DestinationEntity, { id });
  if (!destination || !(await em.count(FormEntity, { id: destination.formId, workspaceId })))
    throw Refusal.notFound('destination');
  return destination;
}

export async function findDelivery(
  queries: Queries,
  workspaceId: string,
  id: string,
): Promise<{ delivery: StoredDelivery; destination: DestinationRecord }> {
  const [delivery] = await queries.query<StoredDelivery>(sql`
    select * from deliveries where id = ${id} and exists (
      select 1 from destinations join forms on forms.id = form_id
      where destinations.id = deliveries.destination_id and workspace_id = ${workspaceId})`);
  const destination =
    delivery && (await queries.em.findOne(DestinationEntity, { id: delivery.destination_id }));
  if (!delivery || !destination) throw Refusal.notFound('delivery');
  return { delivery, destination };
}

export function destinationsOf(queries: Queries, formIds: string | string[]): Promise<DestinationRecord[]> {
  return queries.em.find(
    DestinationEntity,
    { formId: formIds },
    { orderBy: { createdAt: 'asc', id: 'asc' } },
  );
}
