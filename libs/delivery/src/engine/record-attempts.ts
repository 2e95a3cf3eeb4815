import { given, sql, toJson, type SqlQueries } from '@waybill/database';
import type { Outcome } from '@waybill/destinations';
import { problemOf } from '@waybill/domain';
import type { Finished } from './claim';

const COLUMNS = {
  delivery_id: 'uuid',
  number: 'int',
  revision_id: 'uuid',
  started_at: 'bigint',
  duration_ms: 'int',
  outcome: 'text',
  http_status: 'int',
  problem: 'text',
  detail: 'text',
  transcript: 'text',
} as const;

export interface Ended extends Finished {
  outcome: Outcome;
  /** The response was deleted while the attempt was in flight. */
  erased: boolean;
}

export async function recordAttempts(tx: SqlQueries, attempts: Ended[]): Promise<void> {
  if (attempts.length === 0) return;
  const rows = attempts.map(({ claim, outcome, startedAt, durationMs, erased }) => ({
    delivery_id: claim.deliveryId,
    number: claim.attemptNumber,
    revision_id: erased ? null : claim.revisionId,
    started_at: startedAt,
    duration_ms: durationMs,
    outcome: outcome.type,
    http_status: outcome.httpStatus ?? null,
    problem: toJson(problemOf(outcome)),
    detail: erased ? null : (outcome.detail ?? null),
    transcript: erased ? null : toJson(outcome.transcript),
  }));
  // A settle whose commit went unconfirmed is made again. SQLite's parser needs the `where`.
  await tx.query(sql`
    insert into attempts (delivery_id, number, revision_id, started_at, duration_ms, outcome, http_status, problem, detail, transcript)
    select * from ${given(COLUMNS, rows)} where true on conflict do nothing`);
}
