import type { DeliveryRow } from '@waybill/contracts';
import { fromJson, sql, toTimestamp, type Json } from '@waybill/database';
import { errorText, type DeliveryEvent, type DeliveryState, type Problem } from '@waybill/domain';
import { PARKED_FROM } from '../outbox/parking';

/** A row of `deliveries`, as far as people are shown it. */
export interface StoredDelivery {
  id: string;
  destination_id: string;
  submission_id: string | null;
  revision_id: string | null;
  event: DeliveryEvent;
  resend: number;
  state: DeliveryState;
  attempts: number;
  due_at: number | null;
  lease_until: number | null;
  queued_at: number;
  changed_at: number;
  last_http_status: number | null;
  problem: Json<Problem> | null;
  detail: string | null;
  progress: string | null;
}

/** The columns of a `StoredDelivery`. */
export const STORED_DELIVERY = sql`deliveries.id, destination_id, submission_id, revision_id, event, resend, state,
  attempts, due_at, lease_until, queued_at, changed_at, last_http_status, problem, detail, progress`;

export function explain(
  row: Pick<StoredDelivery, 'problem' | 'detail'> | undefined,
): Pick<DeliveryRow, 'error' | 'advice' | 'warning'> {
  const problem = row && fromJson(row.problem);
  if (!problem) return { error: null, advice: null, warning: null };
  if (problem.code === 'warning') return { error: null, advice: null, warning: errorText(problem, null) };
  return { error: errorText(problem, row.detail), advice: problem.advice ?? null, warning: null };
}

/** `heldUntil` is its destination's rate-limit hold, before which no row goes whenever it is due. */
export function toDeliveryRow(row: StoredDelivery, heldUntil?: number | null): DeliveryRow {
  return {
    id: row.id,
    destinationId: row.destination_id,
    submissionId: row.submission_id,
    event: row.event,
    resend: row.resend,
    status: row.state,
    test: row.event === 'test',
    attempts: row.attempts,
    lastHttpStatus: row.last_http_status,
    nextAttemptAt:
      row.due_at === null || row.due_at >= PARKED_FROM
        ? null
        : toTimestamp(Math.max(row.due_at, row.queued_at, heldUntil ?? 0)),
    ...((row.due_at ?? 0) >= PARKED_FROM && { waitsFor: 'recovery' }),
    ...explain(row),
    queuedAt: toTimestamp(row.queued_at),
    changedAt: toTimestamp(row.changed_at),
  };
}
