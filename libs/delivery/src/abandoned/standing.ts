// Whether responses count as abandoned, for those who ask at another moment than when a clock runs out.
import { among, NOW, sql, type Flag, type SqlQueries } from '@waybill/database';
import { MINUTE, SKIP_REASONS, type AbandonedTrigger, type Phase, type Problem } from '@waybill/domain';
import { CAN_BE_ABANDONED, FINISHED_ELSEWHERE } from './clocks';

/**
 * Why a response must not be sent as abandoned any more. A person who has `chosen` a copy may know that it was
 * somebody else who finished from its link.
 */
export async function whyNotAbandoned(
  queries: SqlQueries,
  submissionId: string,
  { chosen = false } = {},
): Promise<Problem | undefined> {
  const [stored] = await queries.query<{ phase: Phase; spam: Flag; elsewhere: Flag }>(
    sql`select phase, spam, ${FINISHED_ELSEWHERE} as elsewhere from submissions where id = ${submissionId}`,
  );
  if (!stored) return SKIP_REASONS.responseDeleted;
  if (stored.phase === 'complete' || (stored.elsewhere && !chosen)) return SKIP_REASONS.completed;
  return stored.spam ? SKIP_REASONS.inSpam : undefined;
}

/** Those of these responses that have been left for the destination's time, and that no clock is going to send. */
export async function abandonedAmong(
  queries: SqlQueries,
  { id, abandoned }: { id: string; abandoned?: AbandonedTrigger | null },
  submissionIds: string[],
): Promise<Set<string>> {
  if (!abandoned) return new Set();
  const rows = await queries.query<{ id: string }>(sql`
    select id from submissions where id ${among(submissionIds)} and (${CAN_BE_ABANDONED}) is true
      and (select submitted_at from revisions where id = submissions.revision_id) <= ${NOW} - ${abandoned.afterMinutes * MINUTE}
      and not exists (select 1 from idle_clocks where submission_id = submissions.id and destination_id = ${id} limit 1 offset 0)`);
  return new Set(rows.map((row) => row.id));
}

/** The destinations for which a response's clock is running. */
export async function destinationsWaiting(queries: SqlQueries, submissionId: string): Promise<Set<string>> {
  const rows = await queries.query<{ destination_id: string }>(
    sql`select destination_id from idle_clocks where submission_id = ${submissionId}`,
  );
  return new Set(rows.map((row) => row.destination_id));
}
