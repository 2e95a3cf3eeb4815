// A file becomes part of a submission in that submission's transaction.
import { among, given, NOW, sql, type SqlQueries } from '@waybill/database';
import { DAY, type UploadedFile } from '@waybill/domain';
import { linkTo } from './links';

export const UNCLAIMED_LIFETIME = DAY;

export interface Upload {
  file: UploadedFile;
  sha256: string;
  /** The one that has claimed it. */
  submissionId: string | null;
}

type Row = Omit<UploadedFile, 'url'> & { sha256: string; link_key: string; submission_id: string | null };

/** By id, those of the form's files that are still stored, each with its link. */
export async function findUploads(
  queries: SqlQueries,
  formId: string,
  ids: string[],
  publicUrl: string,
): Promise<Map<string, Upload>> {
  const rows = await queries.query<Row & { form_id: string }>(sql`
    select id, form_id, name, size, type, sha256, link_key, submission_id from files
    where id ${among(ids)} and state = 'stored' and (expires_at is null or expires_at > ${NOW})`);
  return new Map(
    rows
      .filter((row) => row.form_id === formId)
      .map(({ id, name, size, type, sha256, link_key, submission_id }) => {
        const url = linkTo(publicUrl, link_key, name);
        return [id, { file: { id, name, size, type, url }, sha256, submissionId: submission_id }];
      }),
  );
}

/** Gives the ids of the files that could not be claimed, being erased or another submission's. */
export async function claimFiles(
  tx: SqlQueries,
  claims: { submissionId: string; fileIds: string[] }[],
): Promise<string[]> {
  const rows = claims.flatMap(({ submissionId, fileIds }) =>
    fileIds.map((file) => ({ file, submission: submissionId })),
  );
  if (rows.length === 0) return [];
  const claimed = await tx.query<{ id: string; submission_id: string }>(sql`
    update files set submission_id = given.submission, uploader = null, expires_at = null
    from ${given({ file: 'uuid', submission: 'uuid' }, rows)}
    where files.id = given.file and state = 'stored' and coalesce(submission_id, given.submission) = given.submission
    returning id, submission_id`);
  const owners = new Map(claimed.map(({ id, submission_id }) => [id, submission_id]));
  return rows.filter(({ file, submission }) => owners.get(file) !== submission).map(({ file }) => file);
}

/** Keeps the form's uploads that would expire sooner until then. They still count against their uploader's share. */
export async function keepUploads(
  tx: SqlQueries,
  formId: string,
  ids: string[],
  until: number,
): Promise<void> {
  if (ids.length === 0) return;
  await tx.query(sql`
    update files set expires_at = ${until} where id ${among(ids)} and cast(form_id as text) = ${formId}
      and (state = 'stored' and expires_at > ${NOW} and expires_at < ${until}) is true`);
}

/** A file that the respondent took out again expires, unless a revision that is kept for a delivery still names it. */
export async function releaseReplacedFiles(tx: SqlQueries, submissionIds: string[]): Promise<void> {
  if (submissionIds.length === 0) return;
  await tx.query(sql`
    update files set expires_at = ${NOW} + ${UNCLAIMED_LIFETIME}
    where submission_id ${among(submissionIds)} and expires_at is null and not exists (
      select 1 from revisions where submission_id = files.submission_id and answers like '%' || files.link_key || '%')`);
}
