// The responses that a condition kept from a destination. They have no delivery, and triggers count them.
import { BATCH_ROWS, given, NOW, sql, type Queries, type Sql, type SqlQueries } from '@waybill/database';
import type { Phase } from '@waybill/domain';

export interface Exclusion {
  submissionId: string;
  destinationId: string;
  phase: Phase;
  /** By default, now. */
  excludedAt?: number;
}

const KEY = { submission: 'uuid', destination: 'uuid' } as const;

/** For a row of `destinations`. */
export const EXCLUDED_COUNT = sql`(select coalesce(sum(total), 0) from exclusion_counts where destination_id = destinations.id)`;

/** Call with the submissions locked. A response counts once, however often it is submitted. */
export async function recordExclusions(tx: SqlQueries, exclusions: Exclusion[]): Promise<void> {
  if (exclusions.length === 0) return;
  const rows = exclusions.map(({ submissionId, destinationId, phase, excludedAt = null }) => ({
    submission: submissionId,
    destination: destinationId,
    phase,
    at: excludedAt,
  }));
  await tx.query(sql`
    insert into exclusions (submission_id, destination_id, phase, excluded_at)
    select submission, destination, phase, coalesce(at, ${NOW})
    from ${given({ ...KEY, phase: 'text', at: 'bigint' }, rows)} where true
    on conflict (submission_id, destination_id) do update set phase = excluded.phase, excluded_at = excluded.excluded_at`);
}

/** For responses that have been queued after all. */
export async function forgetExclusions(
  tx: SqlQueries,
  queued: { submissionId: string | null; destinationId: string }[],
): Promise<void> {
  if (queued.length === 0) return;
  const rows = queued.map((each) => ({ submission: each.submissionId, destination: each.destinationId }));
  await tx.query(sql`delete from exclusions
    where (submission_id, destination_id) in (select submission, destination from ${given(KEY, rows)})`);
}

/** Deletes a batch of a destination's exclusions, and says whether more may be left. */
export async function deleteSomeExclusions(
  tx: Queries,
  destinationId: string,
  where: Sql = sql`true`,
): Promise<boolean> {
  const found = await tx.query<{ submissionId: string; destinationId: string }>(sql`
    select submission_id as "submissionId", destination_id as "destinationId" from exclusions
    where destination_id = ${destinationId} and ${where} limit ${BATCH_ROWS}`);
  await forgetExclusions(tx, found);
  return found.length === BATCH_ROWS;
}
