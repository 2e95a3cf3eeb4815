// What one destination has due, and in flight.
import { joinByKey, NOW, sql, type Sql, type SqlQueries } from '@waybill/database';
import { tellsOfChange } from '../outbox/booking-changes';
import { UNCLAIMED } from '../outbox/change-state';
import { IS_SCHEDULED } from '../outbox/parking';
import type { Candidate } from './claim';
import { nextInLine } from './line';

export interface QueueState {
  /** Claims on it, across all workers. */
  inFlight: number;
  /** The most interruptions that one of those has had. */
  interruptions: number;
  /** When the earliest unclaimed row is due, and the earliest of those that were not yet due at `now`. */
  firstDueAt: number | null;
  nextDueAt: number | null;
}

export async function readQueueState(
  tx: SqlQueries,
  destinationId: string,
  now: number,
): Promise<QueueState> {
  const dueAfter = (time: number) => sql`(select due_at from deliveries
    where destination_id = ${destinationId} and due_at > ${time} and ${IS_SCHEDULED} and ${UNCLAIMED}
    order by due_at limit 1)`;
  const [queue] = await tx.query<QueueState>(sql`
    select count(*) as "inFlight", coalesce(max(interruptions), 0) as interruptions,
      ${dueAfter(-1)} as "firstDueAt", ${dueAfter(now)} as "nextDueAt"
    from deliveries where destination_id = ${destinationId} and lease_until > ${NOW}`);
  return queue ?? { inFlight: 0, interruptions: 0, firstDueAt: null, nextDueAt: null };
}

/**
 * One response's deliveries to one destination go one at a time and in order: the partial, the complete, then
 * each Re-send or change of its booking. A change that is told also waits while the one before it is retried.
 * Siblings must be found by their submission: without `offset 0`
 * PostgreSQL would hash the whole backlog, and without `is true` SQLite would read it for each candidate.
 */
function dueRows(destinationId: string, limit: number): Sql {
  return sql`
    select id, revision_id, interruptions, lease_token, due_at from deliveries as candidate
    where destination_id = ${destinationId} and due_at <= ${NOW} and ${UNCLAIMED}
      and not exists (
        select 1 from deliveries as sibling
        where sibling.submission_id = candidate.submission_id and sibling.destination_id = candidate.destination_id
          and sibling.id <> candidate.id
          and (sibling.lease_until > ${NOW} or (sibling.due_at <= ${NOW} and (
            (sibling.event = 'partial' and candidate.event <> 'partial')
            or (sibling.event = 'complete' and candidate.event = 'booking')
            or (sibling.event = candidate.event and sibling.resend < candidate.resend)))
            or (sibling.event = 'booking' and candidate.event = 'booking' and sibling.resend < candidate.resend
              and sibling.due_at is not null and ${tellsOfChange(sql`sibling`)})) is true
        limit 1 offset 0)
    order by due_at, id limit ${limit}`;
}

export function findCandidates(tx: SqlQueries, destinationId: string, limit: number): Promise<Candidate[]> {
  return asCandidates(tx, dueRows(destinationId, limit));
}

/** For a destination that sends in order: the row whose turn it is, if that is due. */
export function findNextInLine(tx: SqlQueries, destinationId: string): Promise<Candidate[]> {
  return asCandidates(
    tx,
    sql`select id, revision_id, interruptions, lease_token, due_at from deliveries
      where id = ${nextInLine(sql`${destinationId}`)} and (due_at <= ${NOW} and ${UNCLAIMED}) is true`,
  );
}

function asCandidates(tx: SqlQueries, rows: Sql): Promise<Candidate[]> {
  return tx.query<Candidate>(sql`
    select candidate.id as "deliveryId", revision_id as "revisionId",
      interruptions + case when lease_token is null then 0 else 1 end as interruptions,
      octet_length(answers) + octet_length(utm) as "answerBytes", form_version as "formVersion",
      coalesce((select octet_length(definition) from form_versions
        where form_id = revisions.form_id and number = form_version), 0) as "definitionBytes"
    from (${rows}) as candidate ${joinByKey('revisions', sql`revisions.id = revision_id`, 'left')}
    order by due_at, candidate.id`);
}
