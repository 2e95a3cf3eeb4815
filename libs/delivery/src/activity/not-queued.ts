import type { NotQueued } from '@waybill/contracts';
import { sql, type Queries } from '@waybill/database';
import type { Phase } from '@waybill/domain';
import { readHeads, type Payloads } from '../outbox/payloads';
import { exclusionOf, loadRoutes, meetsCondition, type Routable, type Route } from '../outbox/routing';

function explain(
  route: Route,
  response: Routable,
  wasExcluded: boolean,
): Omit<NotQueued, 'destinationId'> | null {
  const { phase, facts } = response;
  const exclusion = wasExcluded ? 'condition' : route.enabled && exclusionOf(route, phase, facts);
  if (!exclusion) return null;
  if (exclusion === 'trigger')
    return {
      reason: 'trigger',
      explanation: `The destination does not take ${phase} responses.`,
      condition: null,
    };
  if (meetsCondition(route, response)) {
    const explanation = 'The response did not meet the condition that the destination had when it arrived.';
    return { reason: 'condition', explanation, condition: null };
  }
  const explanation = "The response does not meet the destination's condition.";
  return { reason: 'condition', explanation, condition: route.condition ?? null };
}

/** The destinations whose rules leave a response's latest phase without a delivery. */
export async function whyNotQueued(
  tx: Queries,
  payloads: Payloads,
  submissionId: string,
): Promise<NotQueued[]> {
  const [response] = await payloads.withFacts(tx, await readHeads(tx, [submissionId]));
  if (!response) return [];
  const known = await tx.query<{ destination_id: string; event: Phase; fact: 'queued' | 'excluded' }>(sql`
    select destination_id, event, 'queued' as fact from deliveries where submission_id = ${submissionId}
    union all select destination_id, event, 'queued' from receipts where submission_id = ${submissionId}
    union all select destination_id, phase, 'excluded' from exclusions where submission_id = ${submissionId}`);
  const routes = (await loadRoutes(tx, [response.formId])).sort((a, b) => (a.id < b.id ? -1 : 1));
  return routes.flatMap((route) => {
    const own = known.filter((row) => row.destination_id === route.id && row.event === response.phase);
    if (own.some(({ fact }) => fact === 'queued')) return [];
    const why = explain(route, response, own.length > 0);
    return why ? { destinationId: route.id, ...why } : [];
  });
}
