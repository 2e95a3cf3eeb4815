import { idSchema, Refusal } from '@waybill/contracts';
import { given, joinByKey, lockName, newId, NOW, sql, type Sql, type SqlQueries } from '@waybill/database';
import { insertRevisions, pruneRevisions } from '@waybill/delivery';
import type { Phase } from '@waybill/domain';
import { v4 as randomUuid } from 'uuid';
import type { Identity } from './identity';
import type { RowReading } from './read-row';

export interface ImportedForm {
  id: string;
  name: string;
  version: number;
}

export interface Candidate {
  reading: RowReading;
  identity: Identity | null;
}

interface Stored {
  id: string;
  import_key: string;
  import_second: number | null;
  phase: Phase;
}

interface Accepted {
  reading: RowReading;
  identity: Identity;
  /** The partial response of an earlier import, which this row completes. */
  completes?: string;
}

export interface Verdicts {
  accepted: Accepted[];
  duplicates: number;
  refused: RowReading[];
}

const REPEATED_ID = 'An earlier row has the same ID, with other answers.';

const givenKeys = (keys: string[]) =>
  given(
    { wanted: 'uuid' },
    [...new Set(keys)].map((wanted) => ({ wanted })),
  );

export function importedWith(keys: string[]): Sql {
  return sql`select submissions.id, import_key, import_second, phase
    from ${givenKeys(keys)} ${joinByKey('submissions', sql`import_key = given.wanted`)}`;
}

async function storedByKey(queries: SqlQueries, batch: Candidate[]): Promise<Map<string, Stored[]>> {
  const rows = await queries.query<Stored>(
    importedWith(
      batch.flatMap(({ identity }) => [...(identity?.keys ?? []), ...(identity?.withoutSkipped?.keys ?? [])]),
    ),
  );
  const stored = new Map(rows.map((row): [string, Stored[]] => [row.import_key, []]));
  for (const row of rows) stored.get(row.import_key)?.push(row);
  return stored;
}

/** The rows' IDs that are responses of this very form, as in its own export. */
async function ownIds(queries: SqlQueries, formId: string, batch: Candidate[]): Promise<Set<string>> {
  const ids = batch.flatMap(
    ({ reading: { sourceId } }) => (sourceId?.length === 36 && idSchema.safeParse(sourceId).data) || [],
  );
  if (ids.length === 0) return new Set();
  const rows = await queries.query<{ id: string; form_id: string }>(sql`
    select submissions.id, form_id from ${givenKeys(ids)} ${joinByKey('submissions', sql`submissions.id = given.wanted`)}`);
  return new Set(rows.flatMap((row) => (row.form_id === formId ? row.id : [])));
}

/** A time without seconds matches any in its minute. */
function isAmong(stored: Stored[], { second, place, placeInSecond }: Identity): boolean {
  if (second === null) return stored.length >= place;
  const count = (wanted: number | null) => stored.filter((row) => row.import_second === wanted).length;
  return count(second) >= placeInSecond || count(null) >= place;
}

/** A row that the form has is a duplicate even if it could not be read today. */
export async function judgeRows(queries: SqlQueries, formId: string, batch: Candidate[]): Promise<Verdicts> {
  const [byKey, own] = [await storedByKey(queries, batch), await ownIds(queries, formId, batch)];
  const storedAs = ({ keys }: Identity) => keys.flatMap((key) => byKey.get(key) ?? []);
  const verdicts: Verdicts = { accepted: [], duplicates: 0, refused: [] };
  for (const { reading, identity } of batch) {
    const { sourceId, problems, phase, row } = reading;
    if (!identity) {
      verdicts.refused.push({
        ...reading,
        problems: [...problems, { row: row.number, column: null, reason: REPEATED_ID }],
      });
      continue;
    }
    const stored = storedAs(identity);
    const completes =
      sourceId && phase === 'complete' && stored[0]?.phase === 'partial' ? stored[0].id : undefined;
    const isKnown = sourceId
      ? identity.place > 1 || own.has(sourceId.toLowerCase()) || (stored.length > 0 && !completes)
      : [identity, identity.withoutSkipped].some((each) => each && isAmong(storedAs(each), each));
    if (isKnown) verdicts.duplicates++;
    else if (problems.length > 0) verdicts.refused.push(reading);
    else verdicts.accepted.push({ reading, identity, completes });
  }
  return verdicts;
}

const SUBMISSION = {
  id: 'uuid',
  session: 'uuid',
  phase: 'text',
  revision: 'uuid',
  import_key: 'uuid',
  import_second: 'int',
  created_at: 'bigint',
  submitted_at: 'bigint',
} as const;

/** Stores the rows that are new. It leaves the outbox alone, so nothing is delivered. */
export async function storeRows(tx: SqlQueries, form: ImportedForm, batch: Candidate[]): Promise<Verdicts> {
  // Two imports into one form take turns, so that each sees what the other has stored.
  await tx.query(lockName(`import ${form.id}`));
  if ((await tx.query(sql`select 1 from forms where id = ${form.id}`)).length === 0)
    throw Refusal.notFound('form');
  const verdicts = await judgeRows(tx, form.id, batch);

  const placed = verdicts.accepted.map(({ reading, identity, completes }) => ({
    reading,
    completes,
    id: completes ?? newId(),
    session: randomUuid(),
    phase: reading.phase,
    revision: newId(),
    import_key: identity.keys[0],
    import_second: identity.second,
    created_at: reading.createdAt?.instant ?? null,
    submitted_at: reading.submittedAt?.instant ?? null,
  }));
  const [fresh, completed] = [placed.filter((row) => !row.completes), placed.filter((row) => row.completes)];
  if (fresh.length > 0) {
    await tx.query(sql`
      insert into submissions (id, form_id, session_id, phase, revision_id, spam, import_key, import_second, imported_at, created_at, completed_at)
      select id, ${form.id}, session, phase, revision, ${false}, import_key, import_second, ${NOW}, coalesce(created_at, ${NOW}),
        case phase when 'complete' then coalesce(submitted_at, ${NOW}) end
      from ${given(SUBMISSION, fresh)}`);
  }
  const updated =
    completed.length === 0
      ? []
      : await tx.query<{ id: string }>(sql`
      update submissions set phase = given.phase, revision_id = given.revision, completed_at = coalesce(given.submitted_at, ${NOW})
      from ${given(SUBMISSION, completed)} where submissions.id = given.id returning submissions.id`);
  // One may have been deleted since it was looked up.
  const updatedIds = updated.map(({ id }) => id);
  await insertRevisions(
    tx,
    [...fresh, ...completed.filter(({ id }) => updatedIds.includes(id))].map(({ id, revision, reading }) => ({
      revisionId: revision,
      submissionId: id,
      formId: form.id,
      formVersion: form.version,
      formName: form.name,
      phase: reading.phase,
      answers: reading.answers,
      utm: reading.utm,
      language: reading.language,
      attribution: reading.attribution,
      score: reading.score,
      outcome: reading.outcome,
      submittedAt: reading.submittedAt?.instant,
    })),
  );
  await pruneRevisions(tx, updatedIds);
  return verdicts;
}
