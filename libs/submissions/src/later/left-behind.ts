// Someone who opens a link and then corrects their address may be another person, so they finish under a new session.
// The link's partial response stays as it is, but nobody has abandoned it.
import { lockRows, sql, type SqlQueries } from '@waybill/database';
import { stopClocks } from '@waybill/delivery';
import type { Phase } from '@waybill/domain';
import { validate as isUuid } from 'uuid';
import { knowsLatest, readOpening } from './openings';
import { responseOf } from './stored-links';

interface Accepted {
  formId: string;
  phase: Phase;
  opening?: string | null;
}

async function settle(tx: SqlQueries, formId: string, opening: string): Promise<void> {
  const { linkId } = readOpening(opening);
  if (!isUuid(linkId)) return;
  const [link] = await tx.query<{ sessionId: string }>(
    sql`select session_id as "sessionId" from resume_links where id = ${linkId}`,
  );
  // A submission does not wait for another's lock, which could deadlock it.
  const lock = lockRows('submissions', { skipLocked: true });
  const left = link && (await responseOf(tx, { formId, ...link }, lock));
  // Answers that another device has stored since may be somebody else's.
  if (!left || left.completed_at !== null || !(await knowsLatest(tx, left, opening))) return;
  await tx.query(sql`update submissions set continued_revision_id = revision_id where id = ${left.id}`);
  await stopClocks(tx, [left.id]);
}

/** For submissions that have just been stored outside Spam. */
export async function settleLeftBehind(tx: SqlQueries, accepted: Accepted[]): Promise<void> {
  for (const { formId, phase, opening } of accepted)
    if (phase === 'complete' && opening) await settle(tx, formId, opening);
}
