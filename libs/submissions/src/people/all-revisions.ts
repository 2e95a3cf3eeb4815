import {
  among,
  BATCH_ROWS,
  byWeight,
  joinByKey,
  ROW_BYTES,
  sql,
  type Flag,
  type SqlQueries,
} from '@waybill/database';
import { revisionBytes } from '@waybill/delivery';
import { ownTurn } from '@waybill/runtime';
import type { SubmissionRow } from '../responses/stored-submission';

/** A revision, with its own `phase` and `revision_id`, joined to its submission. */
export interface RevisionRow extends SubmissionRow {
  isLatest: Flag;
  honeypot: string | null;
  respondent_id: string | null;
}

export function inRuns<Item>(items: readonly Item[]): Item[][] {
  return byWeight(items, () => 1, BATCH_ROWS);
}

/** Every revision of these responses, oldest first within each, in batches of a bounded size. */
export async function* allRevisions(
  queries: SqlQueries,
  submissionIds: string[],
): AsyncGenerator<RevisionRow[]> {
  for (const ids of inRuns(submissionIds)) {
    const seen = new Set<string>();
    // A revision that is gone by its turn has been replaced, so the list is read again.
    for (let wereAllThere = false; !wereAllThere;) {
      const listed = await queries.query<{ id: string; bytes: number }>(sql`
        select id, ${revisionBytes(sql`revisions.id`)} as bytes from revisions
        where submission_id ${among(ids)} order by submitted_at, id`);
      const unseen = listed.filter(({ id }) => !seen.has(id));
      wereAllThere = true;
      for (const batch of byWeight(unseen, ({ bytes }) => bytes + ROW_BYTES)) {
        await ownTurn();
        const rows = await queries.query<RevisionRow>(sql`
          select submissions.id, revisions.phase, created_at, revisions.id as revision_id, form_version, answers, utm,
            respondent, language, attribution, score, outcome, submitted_at, honeypot, respondent_id,
            submissions.revision_id = revisions.id as "isLatest"
          from revisions ${joinByKey('submissions', sql`submissions.id = revisions.submission_id`)}
          where revisions.id ${among(batch.map(({ id }) => id))} order by submitted_at, revisions.id`);
        for (const { id } of batch) seen.add(id);
        wereAllThere &&= rows.length === batch.length;
        yield rows;
      }
    }
  }
}
