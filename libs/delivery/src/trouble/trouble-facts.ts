import type { DestinationKindName } from '@waybill/contracts';
import { among, fromJson, sql, type Json, type Queries } from '@waybill/database';
import type { Problem } from '@waybill/domain';
import { withPresentAdvice } from '../activity/present-advice';
import { countOf, ofFirstFailed } from '../outbox/delivery-counts';
import type { Trouble } from './find-troubles';

export interface TroubleFacts extends Trouble {
  form: { id: string; name: string };
  kind: DestinationKindName;
  failedCount: number;
  waitingCount: number;
  oldestFailureAt: number | null;
  /** The latest one behind this kind of trouble. */
  problem: Problem | null;
}

interface Row extends Omit<TroubleFacts, keyof Trouble | 'form' | 'problem'> {
  id: string;
  formId: string;
  formName: string;
  ofConnection: Json<Problem> | null;
  ofFailed: Json<Problem> | null;
  ofRetrying: Json<Problem> | null;
}

const LATEST_FAILED = ofFirstFailed(sql`problem`, sql`changed_at desc`);
const LATEST_RETRYING = sql`(select problem from deliveries
  where destination_id = destinations.id and state = 'retrying' and submission_id is not null
  order by changed_at desc limit 1)`;

/** Reads no answer, and nothing that the other side said. A destination that has been removed is left out. */
export async function troubleFacts(
  queries: Queries,
  troubles: Trouble[],
  now: number,
): Promise<TroubleFacts[]> {
  if (troubles.length === 0) return [];
  const rows = await queries.query<Row>(sql`
    select destinations.id, kind, form_id as "formId", forms.name as "formName",
      ${countOf('failed')} as "failedCount",
      ${countOf('waiting')} as "waitingCount",
      ${ofFirstFailed(sql`changed_at`)} as "oldestFailureAt",
      (select problem from connections where id = destinations.connection_id) as "ofConnection",
      ${LATEST_FAILED} as "ofFailed", ${LATEST_RETRYING} as "ofRetrying"
    from destinations join forms on forms.id = form_id
    where destinations.id ${among(troubles.map(({ destinationId }) => destinationId))}`);
  const byId = new Map(rows.map((row) => [row.id, row]));
  const latest = troubles.flatMap((trouble) => {
    const row = byId.get(trouble.destinationId);
    if (!row) return [];
    const { id, formId, formName, ofConnection, ofFailed, ofRetrying, ...figures } = row;
    const facts = { ...trouble, ...figures, form: { id: formId, name: formName } };
    const problems = { reconnect: ofConnection, failed: ofFailed, stalled: ofRetrying };
    return { facts, destination_id: id, changed_at: now, problem: problems[trouble.reason] };
  });
  const advised = await withPresentAdvice(queries, latest);
  return advised.map(({ facts, problem }) => ({ ...facts, problem: fromJson(problem) }));
}
