import type { DestinationKindName } from '@waybill/contracts';
import { fromJson, sql, type Json, type Queries } from '@waybill/database';
import type { Problem } from '@waybill/domain';
import { withPresentAdvice } from '../activity/present-advice';
import { countOf, ofFirstFailed } from '../outbox/delivery-counts';
import type { Trouble } from './find-troubles';

export interface TroubleFacts {
  form: { id: string; name: string };
  kind: DestinationKindName;
  failedCount: number;
  waitingCount: number;
  oldestFailureAt: number | null;
  /** The latest one behind this kind of trouble. */
  problem: Problem | null;
}

interface Row extends Omit<TroubleFacts, 'form' | 'problem'> {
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

/** Reads no answer, and nothing that the other side said. Null when the destination has been removed. */
export async function troubleFacts(
  queries: Queries,
  { destinationId, reason }: Trouble,
  now: number,
): Promise<TroubleFacts | null> {
  const [row] = await queries.query<Row>(sql`
    select kind, form_id as "formId", forms.name as "formName",
      ${countOf('failed')} as "failedCount",
      ${countOf('waiting')} as "waitingCount",
      ${ofFirstFailed(sql`changed_at`)} as "oldestFailureAt",
      (select problem from connections where id = destinations.connection_id) as "ofConnection",
      ${LATEST_FAILED} as "ofFailed", ${LATEST_RETRYING} as "ofRetrying"
    from destinations join forms on forms.id = form_id where destinations.id = ${destinationId}`);
  if (!row) return null;
  const { formId, formName, ofConnection, ofFailed, ofRetrying, ...figures } = row;
  const problems = { reconnect: ofConnection, failed: ofFailed, stalled: ofRetrying };
  const latest = { destination_id: destinationId, changed_at: now, problem: problems[reason] };
  const [advised = latest] = await withPresentAdvice(queries, [latest]);
  return { ...figures, form: { id: formId, name: formName }, problem: fromJson(advised.problem) };
}
