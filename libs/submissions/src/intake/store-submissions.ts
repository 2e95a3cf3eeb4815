import type { Device, SpamReason } from '@waybill/contracts';
import { given, lockRows, newId, NOW, sql, type Flag, type SqlQueries } from '@waybill/database';
import {
  insertRevisions,
  pruneRevisions,
  queueSubmissions,
  type NewRevision,
  type Routable,
} from '@waybill/delivery';
import { answerFields, REPEATED_POST_WINDOW, submissionAfterResubmit, takesFiles } from '@waybill/domain';
import { claimFiles, releaseReplacedFiles } from '@waybill/files';
import { settleLeftBehind } from '../later/left-behind';
import { recordOpenings, replacesAnother } from '../later/openings';
import { inTurns, lockRespondents, whoHasResponded } from './one-per-respondent';

/** One request's checked answers. */
export type Arrival = Omit<NewRevision & Routable, 'submissionId' | 'revisionId'> & {
  sessionId: string;
  /** Tells apart the devices that continue one session from a link. */
  opening?: string | null;
  /** Stands in for the session of a plain post. */
  postKey: string | null;
  spamReason: SpamReason | null;
  honeypot: string | null;
  fileIds: string[];
  onePerRespondent: boolean;
  device: Device | null;
  visited: boolean;
};

export type Refused = 'too_late' | 'not_theirs' | 'already_responded';

/** What became of one request. */
export type Storing = { submissionId: string; awaitsProof: boolean } | { refused: Refused };

/** Files that were erased or claimed by another submission since they were looked up. */
export class FilesTaken extends Error {
  constructor(readonly ids: string[]) {
    super('Files of this submission are gone.');
  }
}

interface Stored {
  id: string;
  revision_id: string;
  spam: Flag;
  spam_reason: SpamReason | null;
  respondent_id: string | null;
  created_at: number;
  completed_at: number | null;
  now: number;
}

type Placed = Arrival & {
  submissionId: string;
  revisionId: string;
  isNew: boolean;
  repeatsPhase?: boolean;
  spam: boolean;
  /** Its proof of work has come, and takes it out of Spam. */
  isCleared?: boolean;
  action: ReturnType<typeof submissionAfterResubmit>;
  refused?: Refused;
};

const SUBMISSION = {
  id: 'uuid',
  form: 'uuid',
  session: 'uuid',
  phase: 'text',
  revision: 'uuid',
  spam: 'boolean',
  spam_reason: 'text',
  post_key: 'text',
  honeypot: 'text',
  respondent_id: 'text',
  device: 'text',
  visited: 'boolean',
} as const;

function asRows(placed: Placed[]) {
  return given(
    SUBMISSION,
    placed.map(
      ({
        submissionId,
        formId,
        sessionId,
        phase,
        revisionId,
        spam,
        spamReason,
        postKey,
        honeypot,
        respondent,
        device,
        visited,
      }) => ({
        id: submissionId,
        form: formId,
        session: sessionId,
        phase,
        revision: revisionId,
        spam,
        spam_reason: spamReason,
        post_key: postKey,
        honeypot,
        respondent_id: respondent?.id ?? null,
        device,
        visited,
      }),
    ),
  );
}

/** Returns the ids of those whose session is new. Inserting in one order keeps concurrent batches from deadlocking. */
async function insertNew(tx: SqlQueries, placed: Placed[]): Promise<Set<string>> {
  if (placed.length === 0) return new Set();
  const inserted = await tx.query<{ id: string }>(sql`
    insert into submissions (id, form_id, session_id, phase, revision_id, spam, spam_reason, post_key, honeypot, respondent_id, device, visited, created_at, completed_at)
    select given.*, ${NOW}, case phase when 'complete' then ${NOW} end from ${asRows(placed)} where true
    order by post_key, session on conflict do nothing returning id`);
  return new Set(inserted.map(({ id }) => id));
}

/** Locks the submission that our insert met. It may be gone by now, or be a post too old to be this one. */
async function lockEarlier(
  tx: SqlQueries,
  { formId, sessionId, postKey }: Arrival,
): Promise<Stored | undefined> {
  const [stored] = await tx.query<Stored>(sql`
    select id, revision_id, spam, spam_reason, respondent_id, created_at, completed_at, ${NOW} as now from submissions
    where ${postKey ? sql`post_key = ${postKey}` : sql`form_id = ${formId} and session_id = ${sessionId}`}
    ${lockRows('submissions')}`);
  if (!stored || !postKey || stored.now - stored.created_at <= REPEATED_POST_WINDOW) return stored;
  await tx.query(sql`update submissions set post_key = null where id = ${stored.id}`);
  return undefined;
}

const refuse = (arrival: Placed, refused: Refused): Placed => ({ ...arrival, action: 'refuse', refused });

/** Someone who `hasResponded` may only send a session again that is complete already. */
async function placeResubmit(tx: SqlQueries, arrival: Placed, hasResponded = false): Promise<Placed> {
  const stored = await lockEarlier(tx, arrival);
  if (!stored && hasResponded) return refuse(arrival, 'already_responded');
  if (!stored) return (await insertNew(tx, [arrival])).size > 0 ? arrival : placeResubmit(tx, arrival);

  const isTheirs = stored.respondent_id === (arrival.respondent?.id ?? null);
  // A person may sign in halfway through a form.
  const isUnclaimed = stored.respondent_id === null && stored.completed_at === null;
  if (!isTheirs && !isUnclaimed) return refuse(arrival, 'not_theirs');
  if (hasResponded && stored.completed_at === null) return refuse(arrival, 'already_responded');

  const same = await tx.query(sql`
    select 1 from revisions where id = ${stored.revision_id} and phase = ${arrival.phase} and form_version = ${arrival.formVersion}
      and answers = ${JSON.stringify(arrival.answers)} and utm = ${JSON.stringify(arrival.utm)}`);
  // A repeated post's files have new ids, but its key stands for their content.
  const sameAnswers = same.length > 0 || (arrival.postKey !== null && arrival.fileIds.length > 0);
  // A retry may carry a fresh token, whose other claims do not make it a change.
  const identical = sameAnswers && isTheirs;
  const bringsProof = Boolean(stored.spam) && stored.spam_reason === 'proof' && !arrival.spam;
  // A proof counts however late it comes, though the answers may no longer change.
  const action =
    bringsProof && identical
      ? 'repeat'
      : submissionAfterResubmit(
          { phase: arrival.phase, identical, completedAt: stored.completed_at },
          stored.now,
        );
  if (action === 'refuse') return refuse(arrival, 'too_late');
  if (action === 'revise' && (await replacesAnother(tx, stored, arrival)))
    return refuse(arrival, 'not_theirs');
  const revisionId = action === 'revise' ? arrival.revisionId : stored.revision_id;
  // Any request up to the first complete can raise suspicion, and no repeat undoes a person's lifting it.
  // A proof of work holds for the whole session, so only the first request can lack one.
  const suspected =
    arrival.spam && arrival.spamReason !== 'proof' && action === 'revise' && stored.completed_at === null;
  const isCleared = bringsProof && action !== 'ignore';
  return {
    ...arrival,
    submissionId: stored.id,
    revisionId,
    spam: suspected || (Boolean(stored.spam) && !isCleared),
    spamReason: suspected || isCleared ? arrival.spamReason : stored.spam_reason,
    isCleared,
    honeypot: suspected ? arrival.honeypot : null,
    isNew: false,
    repeatsPhase: !isCleared && (arrival.phase === 'partial' || stored.completed_at !== null),
    action,
  };
}

async function storeTogether(
  tx: SqlQueries,
  arrivals: Arrival[],
): Promise<{ placed: Placed[]; toWake: string[] }> {
  const asNew = arrivals.map((arrival): Placed => ({
    submissionId: newId(),
    revisionId: newId(),
    isNew: true,
    spam: arrival.spamReason !== null,
    action: 'revise',
    ...arrival,
  }));
  const responded = await whoHasResponded(tx, asNew);
  const inserted = await insertNew(
    tx,
    asNew.filter((arrival) => !responded.has(arrival)),
  );
  const placed: Placed[] = [];
  for (const arrival of asNew)
    placed.push(
      inserted.has(arrival.submissionId) ? arrival : await placeResubmit(tx, arrival, responded.has(arrival)),
    );

  const revised = placed.filter(({ action }) => action === 'revise');
  await insertRevisions(tx, revised);
  await recordOpenings(tx, revised);
  const taken = await claimFiles(tx, revised);
  if (taken.length > 0) throw new FilesTaken(taken);
  const changed = placed.filter(
    ({ action, isNew, isCleared }) => isCleared || (action === 'revise' && !isNew),
  );
  if (changed.length > 0) {
    await tx.query(sql`
      update submissions set phase = given.phase, revision_id = given.revision, respondent_id = given.respondent_id,
        spam = given.spam, spam_reason = given.spam_reason, honeypot = coalesce(given.honeypot, submissions.honeypot),
        completed_at = coalesce(completed_at, case given.phase when 'complete' then ${NOW} end)
      from ${asRows(changed)} where submissions.id = given.id`);
  }

  const accepted = placed.filter(({ action, spam }) => !spam && (action === 'revise' || action === 'repeat'));
  const toWake = await queueSubmissions(tx, accepted);
  await settleLeftBehind(tx, accepted);
  await pruneRevisions(
    tx,
    changed.map(({ submissionId }) => submissionId),
  );
  await releaseReplacedFiles(
    tx,
    changed
      .filter(({ facts }) => facts && answerFields(facts.definition).some(takesFiles))
      .map(({ submissionId }) => submissionId),
  );
  return { placed, toWake };
}

/** Stores a batch of requests, no two of one session, with all their deliveries. A refused one changes nothing. */
export async function storeSubmissions(
  tx: SqlQueries,
  arrivals: Arrival[],
): Promise<{ results: Storing[]; toWake: string[] }> {
  await lockRespondents(tx, arrivals);
  const results = new Map<Arrival | undefined, Storing>();
  const toWake: string[] = [];
  for (const turn of inTurns(arrivals)) {
    const stored = await storeTogether(tx, turn);
    for (const [i, { refused, submissionId, spam, spamReason }] of stored.placed.entries())
      results.set(
        turn[i],
        refused ? { refused } : { submissionId, awaitsProof: spam && spamReason === 'proof' },
      );
    toWake.push(...stored.toWake);
  }
  return { results: arrivals.map((arrival) => results.get(arrival) as Storing), toWake };
}
