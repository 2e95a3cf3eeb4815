// Whether a response is past its time, and what keeps it all the same. The count and the removal both ask here.
import type { KeptReason, Position, RetentionTimes } from '@waybill/contracts';
import { among, BATCH_ROWS, empty, NOW, sql, type Sql, type SqlQueries } from '@waybill/database';
import { WHAT_IS_OWED } from '@waybill/delivery';
import { DAY } from '@waybill/domain';
import { NIL } from 'uuid';
import { daysFor, type Group } from './times';

/** `recent` has been active within its time. */
export type Verdict = 'expired' | 'recent' | KeptReason;

export interface Judged extends Position {
  group: Group;
  verdict: Verdict;
}

/** Before any response, even an imported one. */
export const START: Position = { at: Number.MIN_SAFE_INTEGER, id: NIL };

const GROUP = sql`case when submissions.spam then 'spam' else submissions.phase end`;
const STANDS = sql`status in ('booked', 'pending')`;

function hasBooking(which: Sql): Sql {
  return sql`exists (select 1 from bookings where submission_id = submissions.id and (${which}) is true limit 1 offset 0)`;
}

function hasLink(which: Sql): Sql {
  return sql`exists (select 1 from resume_links
    where form_id = submissions.form_id and session_id = submissions.session_id and (${which}) is true limit 1 offset 0)`;
}

/** What was last active before this time has expired. */
function cutoffFor(group: Group, times: RetentionTimes): Sql {
  const days = daysFor(group, times);
  return days === null ? sql`cast(${START.at} as bigint)` : sql`(${NOW} - cast(${days * DAY} as bigint))`;
}

/** For a row of `submissions`. Activity is answering, asking for a link, booking, and the meeting itself. */
function verdictOf(times: RetentionTimes): Sql {
  const cutoff = sql`(case when submissions.spam then ${cutoffFor('spam', times)}
    when submissions.phase = 'partial' then ${cutoffFor('partial', times)} else ${cutoffFor('complete', times)} end)`;
  return sql`case
    when submissions.created_at >= ${cutoff}
      or (select submitted_at from revisions where id = submissions.revision_id) >= ${cutoff}
      or ${hasBooking(sql`booked_at >= ${cutoff} or (${STANDS} and starts_at between ${cutoff} and ${NOW})`)}
      or ${hasLink(sql`resume_links.created_at >= ${cutoff}`)}
    then 'recent'
    else coalesce(${WHAT_IS_OWED}, case
      when ${hasBooking(sql`${STANDS} and starts_at > ${NOW}`)} then 'meeting'
      when submissions.completed_at is null and ${hasLink(sql`expires_at > ${NOW}`)} then 'link'
      else 'expired' end)
    end`;
}

/**
 * Judges the next batch of a group's responses that were begun long enough ago, oldest first. The following
 * batch begins after `last`.
 */
export async function judgeNext(
  queries: SqlQueries,
  { formId, group, times }: { formId: string; group: Group; times: RetentionTimes },
  after: Position,
  upTo?: Position,
): Promise<{ judged: Judged[]; passed: number; last: Position; areMore: boolean }> {
  const rows = await queries.query<Judged>(sql`
    select id, created_at as at, ${GROUP} as "group", ${verdictOf(times)} as verdict
    from (
      select * from submissions
      where form_id = ${formId} and spam = ${group === 'spam'} ${group === 'partial' ? sql`and phase = 'partial'` : empty}
        and (created_at, id) > (${after.at}, ${after.id}) and created_at < ${cutoffFor(group, times)}
        ${upTo ? sql`and (created_at, id) <= (${upTo.at}, ${upTo.id})` : empty}
      order by created_at, id limit ${BATCH_ROWS}
    ) as submissions order by created_at, id`);
  const { at, id } = rows.at(-1) ?? after;
  // No index has only the complete ones, so their batches pass partial ones too.
  const judged = rows.filter((row) => row.group === group);
  return { judged, passed: rows.length, last: { at, id }, areMore: rows.length === BATCH_ROWS };
}

/** Call with these responses locked, so that nothing can revise them or queue a delivery of them. */
export async function expiredAmong(tx: SqlQueries, times: RetentionTimes, ids: string[]): Promise<string[]> {
  const rows = await tx.query<Pick<Judged, 'id' | 'verdict'>>(
    sql`select id, ${verdictOf(times)} as verdict from submissions where id ${among(ids)}`,
  );
  return rows.flatMap(({ id, verdict }) => (verdict === 'expired' ? id : []));
}
