import type { DeliveryRow } from '@waybill/contracts';
import { sql, type Json, type Queries } from '@waybill/database';
import type { Answers, Phase } from '@waybill/domain';
import { withWaits } from '../engine/waits';
import { toDeliveryRow, type StoredDelivery } from './delivery-row';
import { withPresentAdvice } from './present-advice';

const DELIVERIES_SHOWN = 200;

/** A response's latest deliveries, oldest first. */
export async function deliveriesOfResponse(queries: Queries, submissionId: string): Promise<DeliveryRow[]> {
  const deliveries = await queries.query<StoredDelivery & { held_until: number | null }>(sql`
    select deliveries.*, (select held_until from destinations where id = destination_id) as held_until
    from deliveries where submission_id = ${submissionId} order by queued_at desc, id desc limit ${DELIVERIES_SHOWN}`);
  const advised = await withPresentAdvice(queries, deliveries.reverse());
  return withWaits(
    queries,
    advised.map((delivery) => toDeliveryRow(delivery, delivery.held_until)),
  );
}

/**
 * The destinations whose copy of the response differs from these answers. It goes by what attempts sent, because a
 * resubmit moves a delivery in flight on to answers that it never carried.
 */
export async function holdingOtherAnswers(
  tx: Queries,
  { id, phase, answers }: { id: string; phase: Phase; answers: Json<Answers> },
): Promise<string[]> {
  const arrivals = await tx.query<{ destination_id: string; changed: unknown }>(sql`
    select destination_id, (select answers <> ${answers} from revisions where id = attempts.revision_id) as changed
    from deliveries cross join attempts
    where submission_id = ${id} and event = ${phase} and delivery_id = deliveries.id and outcome = 'delivered'
    order by started_at, resend`);
  const latest = new Map(arrivals.map((arrival) => [arrival.destination_id, arrival.changed]));
  return [...latest].flatMap(([destinationId, changed]) => (changed ? [destinationId] : []));
}
