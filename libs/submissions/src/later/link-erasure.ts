// Erases the links that hold the same person's address and answers as a response that is being deleted.
import {
  among,
  fromJson,
  given,
  joinByKey,
  sql,
  type Json,
  type Sql,
  type SqlQueries,
} from '@waybill/database';
import { folded } from '@waybill/domain';
import { markUnclaimed } from '@waybill/files';

const ITS_SESSION = sql`resume_links.form_id = submissions.form_id and resume_links.session_id = submissions.session_id`;

/** An answer that is an address. It is found in the JSON's text, so that a damaged row can still be erased. */
const ADDRESS = /(?<=")[^"\s@]+@[^"\s@]+(?=")/g;

/**
 * Someone who asks for a link and then begins afresh, or corrects who they are, ends under another session. Their link
 * has no response that it could be erased with. Spam may name anybody, so it takes no such link with it.
 */
async function linksLeftBehind(tx: SqlQueries, formId: string, submissionIds: string[]) {
  const responses = await tx.query<{ answers: string; respondent_id: string | null; answered: number }>(sql`
    select answers, respondent_id, submitted_at as answered
    from submissions ${joinByKey('revisions', sql`revisions.id = submissions.revision_id`)}
    where submissions.id ${among(submissionIds)} and (not spam) is true`);
  const askedBy = (column: Sql, people: { who: string; answered: number }[]) =>
    people.length === 0
      ? []
      : tx.query<{ id: string }>(sql`
          select resume_links.id from ${given({ who: 'text', answered: 'bigint' }, people)}
          ${joinByKey('resume_links', sql`resume_links.${column} = given.who`)}
          where cast(resume_links.form_id as text) = ${formId} and resume_links.created_at < given.answered
            and not exists (select 1 from submissions where ${ITS_SESSION})`);
  const addresses = responses.flatMap(({ answers, answered }) =>
    (answers.match(ADDRESS) ?? []).map((address) => ({ who: folded(address), answered })),
  );
  const signed = responses.flatMap(({ respondent_id: who, answered }) => (who ? { who, answered } : []));
  return [...(await askedBy(sql`address_key`, addresses)), ...(await askedBy(sql`respondent_id`, signed))];
}

/** What erasing links came to. The uploads that only they held are marked, for `FileEraser.erase` after the commit. */
export interface ErasedLinks {
  count: number;
  fileIds: string[];
}

export async function eraseLinks(tx: SqlQueries, formId: string, ids: string[]): Promise<ErasedLinks> {
  const erased = await tx.query<{ file_ids: Json<string[]> }>(
    sql`delete from resume_links where id ${among(ids)} returning file_ids`,
  );
  const fileIds = erased.flatMap((row) => fromJson(row.file_ids));
  return {
    count: erased.length,
    fileIds: fileIds.length > 0 ? await markUnclaimed(tx, formId, fileIds) : [],
  };
}

/** The links that continue these submissions. */
export async function linksTo(queries: SqlQueries, submissionIds: string[]): Promise<string[]> {
  const links = await queries.query<{ id: string }>(sql`
    select resume_links.id from submissions ${joinByKey('resume_links', ITS_SESSION)}
    where submissions.id ${among(submissionIds)}`);
  return links.map(({ id }) => id);
}

/** Call in the transaction that deletes these submissions, before it does. */
export async function eraseLinksOf(
  tx: SqlQueries,
  formId: string,
  submissionIds: string[],
  { onlyTheirOwn = false } = {},
): Promise<ErasedLinks> {
  const any = await tx.query(sql`select 1 from resume_links where form_id = ${formId} limit 1`);
  if (any.length === 0) return { count: 0, fileIds: [] };
  const leftBehind = onlyTheirOwn ? [] : await linksLeftBehind(tx, formId, submissionIds);
  return eraseLinks(tx, formId, [...(await linksTo(tx, submissionIds)), ...leftBehind.map(({ id }) => id)]);
}
