import { Refusal, type SavedProgress } from '@waybill/contracts';
import { empty, lockRows, NOW, sql, type Flag, type SqlQueries } from '@waybill/database';
import { noteActivity } from '@waybill/delivery';
import { filesIn, folded } from '@waybill/domain';
import { keepUploads } from '@waybill/files';
import { knowsLatest, NONE, readOpening } from './openings';

/** What a link's row holds as JSON. */
export type Progress = Omit<
  SavedProgress,
  'sessionId' | 'opening' | 'formVersion' | 'language' | 'questions'
>;

export interface NewLink {
  id: string;
  formId: string;
  sessionId: string;
  tokenHash: string;
  address: string;
  respondentId: string | null;
  page: string | null;
  formVersion: number;
  language: string | null;
  progress: Progress;
  /** The opening of an earlier link in which it was asked for. */
  opening: string;
  expiresAt: number;
}

interface Response {
  id: string;
  revision_id: string;
  spam: Flag;
  respondent_id: string | null;
  completed_at: number | null;
}

/** Undefined while nothing of the session has been submitted. */
export async function responseOf(
  queries: SqlQueries,
  { formId, sessionId }: { formId: string; sessionId: string },
  lock = empty,
): Promise<Response | undefined> {
  const [response] = await queries.query<Response>(sql`
    select id, revision_id, spam, respondent_id, completed_at from submissions
    where form_id = ${formId} and session_id = ${sessionId} ${lock}`);
  return response;
}

/** As intake does, it tells the client to take a new session. */
export function requireOpenSession(response: Response | undefined, respondentId: string | null): void {
  if (!response) return;
  if (response.completed_at !== null || (response.respondent_id ?? respondentId) !== respondentId)
    throw new Refusal(
      409,
      "This session is complete, or is another respondent's. Ask under a new sessionId.",
    );
}

/** Stores a link, with its mail due at once. */
export async function insertLink(tx: SqlQueries, link: NewLink): Promise<void> {
  const { id, formId, sessionId, address, respondentId, page, formVersion, language, opening, expiresAt } =
    link;
  const response = await responseOf(tx, link, lockRows('submissions'));
  requireOpenSession(response, respondentId);
  const from = readOpening(opening);
  const basis = response && (await knowsLatest(tx, response, opening)) ? response.revision_id : from.basis;
  const fileIds = Object.values(link.progress.values).flatMap((value) =>
    filesIn(value).map((file) => file.id),
  );
  const [progress, files] = [JSON.stringify(link.progress), JSON.stringify(fileIds)];
  // Someone who has asked twice may well open the older mail. What another device has saved stays as it is.
  await tx.query(sql`
    update resume_links set progress = ${progress}, file_ids = ${files}, form_version = ${formVersion},
      language = ${language}, respondent_id = ${respondentId}, page = ${page}, saved_in = ${opening}, basis = ${basis}
    where form_id = ${formId} and session_id = ${sessionId} and address_key = ${folded(address)}
      and (saved_in = ${opening} or cast(id as text) = ${from.linkId})
      and coalesce(respondent_id, ${respondentId ?? NONE}) = ${respondentId ?? NONE}`);
  await tx.query(sql`
    insert into resume_links (id, form_id, session_id, token_hash, address, address_key, respondent_id, page, form_version,
      language, progress, file_ids, saved_in, basis, mail_state, mail_attempts, mail_due_at, created_at, expires_at)
    values (${id}, ${formId}, ${sessionId}, ${link.tokenHash}, ${address}, ${folded(address)}, ${respondentId}, ${page},
      ${formVersion}, ${language}, ${progress}, ${files}, ${opening}, ${basis}, 'queued', 0, ${NOW}, ${NOW}, ${expiresAt})`);
  await keepUploads(tx, formId, fileIds, expiresAt);
  if (response) await noteActivity(tx, { submissionId: response.id, formId });
}
