import {
  among,
  BATCH_ROWS,
  firstBatch,
  given,
  givenOne,
  NOW,
  ROW_BYTES,
  sql,
  toJson,
  type Queries,
  type Sql,
  type SqlQueries,
} from '@waybill/database';
import type { Answers, Attribution, Phase, Respondent } from '@waybill/domain';

/** Answers as they stood at one moment. Attempts name the revision they sent, so it never changes. */
export interface NewRevision {
  revisionId: string;
  /** Null for a test's sample answers. */
  submissionId: string | null;
  formId: string;
  /** Null for a test of a form that has only a draft. */
  formVersion: number | null;
  formName: string;
  phase: Phase;
  answers: Answers;
  utm: Record<string, string>;
  respondent?: Respondent;
  language?: string;
  attribution?: Attribution;
  score: number;
  outcome: string | null;
  /** Only imported answers are older than their revision. */
  submittedAt?: number;
}

/** In a batch, text is escaped and parsed several times over, which for longer answers costs more than a statement. */
const LONGEST_BATCHED = 16_000;

const COLUMNS = {
  id: 'uuid',
  submission_id: 'uuid',
  form_id: 'uuid',
  form_version: 'int',
  form_name: 'text',
  phase: 'text',
  answers: 'text',
  utm: 'text',
  respondent: 'text',
  language: 'text',
  attribution: 'text',
  score: 'float8',
  outcome: 'text',
  submitted_at: 'bigint',
} as const;

export async function insertRevisions(tx: SqlQueries, revisions: NewRevision[]): Promise<void> {
  if (revisions.length === 0) return;
  const rows = revisions.map((revision) => ({
    id: revision.revisionId,
    submission_id: revision.submissionId,
    form_id: revision.formId,
    form_version: revision.formVersion,
    form_name: revision.formName,
    phase: revision.phase,
    answers: JSON.stringify(revision.answers),
    utm: JSON.stringify(revision.utm),
    respondent: toJson(revision.respondent),
    language: revision.language ?? null,
    attribution: toJson(revision.attribution),
    score: revision.score,
    outcome: revision.outcome,
    submitted_at: revision.submittedAt ?? null,
  }));
  const insert = (source: Sql) =>
    tx.query(sql`
      insert into revisions (id, submission_id, form_id, form_version, form_name, phase, answers, utm, respondent, language, attribution, score, outcome, submitted_at, prunable)
      select id, submission_id, form_id, form_version, form_name, phase, answers, utm, respondent, language, attribution, score, outcome,
        coalesce(submitted_at, ${NOW}), phase = 'partial' from ${source}`);
  const usual = rows.filter(({ answers }) => answers.length <= LONGEST_BATCHED);
  if (usual.length > 0) await insert(given(COLUMNS, usual));
  for (const row of rows) if (row.answers.length > LONGEST_BATCHED) await insert(givenOne(COLUMNS, row));
}

/** The size of the revision with that id, or 0. Neither database reads the text to tell. */
export function revisionBytes(id: Sql): Sql {
  return sql`coalesce((select octet_length(answers) + octet_length(utm) + coalesce(octet_length(respondent), 0)
    + coalesce(octet_length(attribution), 0) from revisions as sized where sized.id = ${id}), 0)`;
}

/** For a row of `revisions`: it is not its submission's latest, and no delivery is to send it or is sending it. */
const IS_SUPERSEDED = sql`revisions.id <> (select revision_id from submissions where id = revisions.submission_id)
  and not exists (select 1 from deliveries where submission_id = revisions.submission_id
    and revisions.id in (revision_id, leased_revision_id) limit 1 offset 0)`;

/**
 * A respondent who goes back and forth leaves a partial revision each time. Call once these locked submissions'
 * deliveries have been moved on. What an attempt has sent is kept, for its transcript.
 */
export async function pruneRevisions(tx: SqlQueries, submissionIds: string[]): Promise<void> {
  if (submissionIds.length === 0) return;
  await tx.query(sql`
    delete from revisions where submission_id ${among(submissionIds)} and phase = 'partial' and ${IS_SUPERSEDED}
      and not exists (select 1 from deliveries cross join attempts where submission_id = revisions.submission_id
        and delivery_id = deliveries.id and attempts.revision_id = revisions.id limit 1 offset 0)
      and prunable`);
}

/** Says whether more are left. */
export async function deleteSomeEarlierRevisions(tx: Queries, submissionIds: string[]): Promise<boolean> {
  const found = await tx.query<{ id: string; bytes: number }>(sql`
    select id, octet_length(answers) + ${ROW_BYTES} as bytes from revisions
    where submission_id ${among(submissionIds)} and ${IS_SUPERSEDED} limit ${BATCH_ROWS}`);
  const batch = firstBatch(found);
  if (batch.length > 0)
    await tx.query(sql`delete from revisions where id ${among(batch.map(({ id }) => id))}`);
  return batch.length < found.length;
}

/** The sample answers of a form's tests. */
export async function deleteTestRevisions(queries: Queries, formId: string): Promise<void> {
  await queries.query(sql`delete from revisions where form_id = ${formId} and submission_id is null`);
}
