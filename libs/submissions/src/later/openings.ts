// A link can be opened on any number of devices, and the one that asked for it can go on too. They share a session,
// and may be different people's. So each opening is told apart, and none may replace what another has stored.
import { isDeepStrictEqual } from 'node:util';
import { given, objectFromJson, sql, type Json, type SqlQueries } from '@waybill/database';
import { answerOf, type Answers, type Phase } from '@waybill/domain';
import { v4 as randomUuid } from 'uuid';

/** Stands for the tab in which a response was begun, and for the basis of one that had nothing stored. */
export const NONE = '';

interface Stored {
  id: string;
  revision_id: string;
}

/** `basis` is the response's revision that the link's answers were built on. */
export function newOpening(linkId: string, basis: string): string {
  return [linkId, basis, randomUuid()].join('.');
}

export function readOpening(opening: string): { linkId: string; basis: string } {
  const [linkId = NONE, basis = NONE] = opening.split('.');
  return { linkId, basis };
}

/** Whether the stored answers are the opening's own, or those that it began from. */
export async function knowsLatest(tx: SqlQueries, stored: Stored, opening: string): Promise<boolean> {
  if (readOpening(opening).basis === stored.revision_id) return true;
  const [latest] = await tx.query<{ opening: string }>(sql`
    select opening from resumed_revisions where submission_id = ${stored.id} and revision_id = ${stored.revision_id}`);
  return (latest?.opening ?? NONE) === opening;
}

/** Another device's partial answers may be added to. Its complete ones may only be repeated. */
export async function replacesAnother(
  tx: SqlQueries,
  stored: Stored,
  { answers, opening }: { answers: Answers; opening?: string | null },
): Promise<boolean> {
  if (await knowsLatest(tx, stored, opening ?? NONE)) return false;
  const [revision] = await tx.query<{ phase: Phase; answers: Json<Answers> }>(
    sql`select phase, answers from revisions where id = ${stored.revision_id}`,
  );
  if (!revision) return false;
  const theirs = objectFromJson(revision.answers);
  if (revision.phase === 'complete') return !isDeepStrictEqual(theirs, answers);
  return Object.entries(theirs).some(([key, answer]) => !isDeepStrictEqual(answer, answerOf(answers, key)));
}

/** For revisions that have just become their locked submissions' latest. */
export async function recordOpenings(
  tx: SqlQueries,
  revised: { submissionId: string; revisionId: string; opening?: string | null }[],
): Promise<void> {
  const rows = revised.flatMap(({ submissionId: submission, revisionId: revision, opening }) =>
    opening ? { submission, revision, opening } : [],
  );
  if (rows.length === 0) return;
  await tx.query(sql`
    insert into resumed_revisions (submission_id, revision_id, opening)
    select * from ${given({ submission: 'uuid', revision: 'uuid', opening: 'text' }, rows)} where true
    on conflict (submission_id) do update set revision_id = excluded.revision_id, opening = excluded.opening`);
}
