import type { Position } from '@waybill/contracts';
import { among, empty, given, joinByKey, sql, type Queries, type Sql } from '@waybill/database';
import type { Phase } from '@waybill/domain';
import type { Findable } from '../search/terms';
import type { SubmissionRow } from './stored-submission';

/** Answers up to this size come with their row; a batch of larger ones could be gigabytes. */
const INLINE_BYTES = 4096;

export const SCANNED_ID = sql`batch.id`;

/** Which of a form's submissions to read. The prefilters may let through rows that are not wanted. */
export interface Scan {
  formId: string;
  spam: boolean;
  phase?: Phase;
  /** The earliest `created_at`. */
  since?: number;
  /** When only a few submissions can match: these. */
  candidates?: string[] | null;
  /** What the search index can be asked for candidates. */
  words?: Findable[];
  /** A condition on `SCANNED_ID`, and one on `revisions`. */
  submissionPrefilter?: Sql | null;
  revisionPrefilter?: Sql | null;
}

type Contents = Pick<SubmissionRow, 'answers' | 'utm'>;
export type ScannedRow = Omit<SubmissionRow, keyof Contents> & {
  [Name in keyof Contents]: Contents[Name] | null;
} & { bytes: number; scanned: number };

function selectAmong(candidates?: string[] | null): Sql {
  const ids = candidates?.map((candidate) => ({ candidate }));
  return sql`
    select id, created_at, phase, revision_id, device
    from ${ids ? sql`${given({ candidate: 'uuid' }, ids)} ${joinByKey('submissions', sql`submissions.id = candidate`)}` : sql`submissions`}`;
}

function batch({ formId, spam, phase, since, candidates }: Scan, before: Position | null, size: number): Sql {
  return sql`
    ${selectAmong(candidates)}
    where form_id = ${formId} and spam = ${spam}
      ${phase === 'partial' ? sql`and phase = 'partial'` : empty}
      ${since === undefined ? empty : sql`and created_at >= ${since}`}
      ${before ? sql`and (created_at, id) < (${before.at}, ${before.id})` : empty}
    order by created_at desc, id desc limit ${size}`;
}

function withRevisions(submissions: Sql, scan: Partial<Scan> = {}): Sql {
  const bytes = sql`(octet_length(answers) + octet_length(utm) + coalesce(octet_length(respondent), 0)
    + coalesce(octet_length(attribution), 0))`;
  const inline = sql`${bytes} <= ${INLINE_BYTES}`;
  const orOldest = (prefilter?: Sql | null) =>
    prefilter
      ? sql`and (${prefilter} or batch.id = (select id from batch order by created_at, id limit 1))`
      : empty;
  return sql`
    with batch as materialized (${submissions})
    select batch.id, batch.created_at, batch.phase, batch.revision_id, batch.device, form_version, score, outcome, submitted_at,
      case when ${inline} then answers end as answers, case when ${inline} then utm end as utm,
      case when ${inline} then respondent end as respondent,
      language, case when ${inline} then attribution end as attribution,
      ${bytes} as bytes, (select count(*) from batch) as scanned
    from batch ${joinByKey('revisions', sql`revisions.id = batch.revision_id`)}
    where true ${orOldest(scan.phase === 'complete' ? sql`batch.phase = 'complete'` : null)} ${orOldest(scan.submissionPrefilter)}
      ${orOldest(scan.revisionPrefilter && sql`case when ${inline} then ${scan.revisionPrefilter} else true end`)}
    order by batch.created_at desc, batch.id desc`;
}

/**
 * Looks at the next `size` submissions, and no more however few pass the prefilters. The oldest of them always comes
 * back, since it is where the scan goes on.
 */
export function scanQuery(scan: Scan, before: Position | null, size: number): Sql {
  return withRevisions(batch(scan, before, size), scan);
}

/** These submissions, of whatever form, newest first. */
export function chosenQuery(ids: string[]): Sql {
  return withRevisions(selectAmong(ids));
}

/**
 * Fetches the large answers, as they are now: the revision that the batch saw may since have been pruned. A submission
 * that was deleted meanwhile drops out.
 */
export async function withContents(queries: Queries, rows: ScannedRow[]): Promise<SubmissionRow[]> {
  const large = rows.filter((row) => row.answers === null).map(({ id }) => id);
  if (large.length > 0) {
    const fetched = await queries.query<Omit<SubmissionRow, 'created_at'>>(sql`
      select submissions.id, submissions.phase, revision_id, form_version, score, outcome, submitted_at, answers, utm, respondent,
        language, attribution
      from submissions ${joinByKey('revisions', sql`revisions.id = submissions.revision_id`)}
      where submissions.id ${among(large)}`);
    const latest = new Map(fetched.map((row) => [row.id, row]));
    rows = rows.map((row) => ({ ...row, ...latest.get(row.id) }));
  }
  return rows.filter((row): row is ScannedRow & Contents => row.answers !== null);
}
