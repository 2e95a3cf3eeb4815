import type { NotQueued } from '@waybill/contracts';
import { sql, type Queries } from '@waybill/database';
import { SKIP_REASONS, type Trigger } from '@waybill/domain';
import { watchesPartials } from '../abandoned/clocks';
import { destinationsWaiting, whyNotAbandoned } from '../abandoned/standing';
import { readHeads, type Payloads } from '../outbox/payloads';
import { exclusionOf, loadRoutes, meetsCondition, type Routable, type Route } from '../outbox/routing';

const STILL_WAITING = {
  reason: 'trigger',
  explanation: 'It will be sent as abandoned, unless the respondent comes back first.',
  condition: null,
} as const;

const FINISHED_ELSEWHERE = {
  reason: 'trigger',
  explanation: 'It is not sent as abandoned, because it was finished from its link, as another response.',
  condition: null,
} as const;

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
  const known = await tx.query<{ destination_id: string; event: Trigger; fact: 'queued' | 'excluded' }>(sql`
    select destination_id, event, 'queued' as fact from deliveries where submission_id = ${submissionId}
    union all select destination_id, event, 'queued' from receipts where submission_id = ${submissionId}
    union all select destination_id, phase, 'excluded' from exclusions where submission_id = ${submissionId}`);
  const routes = (await loadRoutes(tx, [response.formId])).sort((a, b) => (a.id < b.id ? -1 : 1));
  const waiting = await destinationsWaiting(tx, submissionId);
  const isPartial = response.phase === 'partial';
  const isFinished = isPartial && (await whyNotAbandoned(tx, submissionId)) === SKIP_REASONS.completed;
  const events: Trigger[] = isPartial ? ['partial', 'abandoned'] : ['complete'];
  return routes.flatMap((route) => {
    const own = known.filter((row) => row.destination_id === route.id && events.includes(row.event));
    if (own.some(({ fact }) => fact === 'queued')) return [];
    if (isFinished && watchesPartials(route)) return { destinationId: route.id, ...FINISHED_ELSEWHERE };
    const isAwaited = isPartial && waiting.has(route.id) && meetsCondition(route, response);
    const why = isAwaited ? STILL_WAITING : explain(route, response, own.length > 0);
    return why ? { destinationId: route.id, ...why } : [];
  });
}
