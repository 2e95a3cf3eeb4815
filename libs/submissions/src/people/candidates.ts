// Finds, in the tables themselves, what may be a person's. No index has to have caught up for it to be complete.
import type { Position } from '@waybill/contracts';
import { byDialect, empty, joined, sql, type Sql, type SqlQueries } from '@waybill/database';
import { ownTurn } from '@waybill/runtime';
import { NIL } from 'uuid';
import type { Person } from './person';

const SCANNED_ROWS = 2000;
/** Larger text is not searched in the database, where a batch of it could be gigabytes. */
const INLINE_BYTES = 4096;

/** The databases agree on case and digits only within ASCII, so text with any other character always passes. */
function mayHold({ pattern }: Person, ...columns: Sql[]): Sql {
  const bytes = joined(
    columns.map((column) => sql`coalesce(octet_length(${column}), 0)`),
    ' + ',
  );
  const tests = columns.map((column) => {
    const lowered = byDialect({ postgres: () => sql`lower(${column} collate "C")`, sqlite: () => column });
    return sql`${lowered} like ${pattern} escape '\\' or length(${column}) < octet_length(${column})`;
  });
  return sql`case when ${bytes} > ${INLINE_BYTES} then true else (${joined(tests, ' or ')}) is true end`;
}

interface Scanned extends Position {
  scanned: number;
}

/** The last row of a batch always comes back, since it is where the scan goes on. */
function responsesAfter(person: Person, formId: string, spam: boolean, after: Position): Sql {
  return sql`
    with batch as materialized (
      select id, created_at, honeypot from submissions
      where form_id = ${formId} and spam = ${spam} and (created_at, id) > (${after.at}, ${after.id})
      order by created_at, id limit ${SCANNED_ROWS})
    select id, created_at as at, (select count(*) from batch) as scanned from batch
    where id = (select id from batch order by created_at desc, id desc limit 1) or ${mayHold(person, sql`honeypot`)}
      or exists (select 1 from revisions where submission_id = batch.id
        and ${mayHold(person, sql`answers`, sql`respondent`, sql`utm`, sql`attribution`)} limit 1 offset 0)
    order by created_at, id`;
}

/** The ids of a form's responses that may hold the person, a batch at a time. One may come twice. */
export async function* candidateResponses(
  queries: SqlQueries,
  person: Person,
  formId: string,
): AsyncGenerator<string[]> {
  if (person.respondentId !== undefined) {
    const rows = await queries.query<{ id: string }>(
      sql`select id from submissions where form_id = ${formId} and respondent_id = ${person.respondentId}`,
    );
    yield rows.map(({ id }) => id);
    return;
  }
  // Spam is read before and after the rest, so that a response which moves in or out meanwhile is not missed.
  for (const spam of [true, false, true]) {
    for (let after = { at: Number.MIN_SAFE_INTEGER, id: NIL as string }; ;) {
      await ownTurn();
      const rows = await queries.query<Scanned>(responsesAfter(person, formId, spam, after));
      const last = rows.at(-1);
      if (last) yield rows.map(({ id }) => id);
      if (!last || last.scanned < SCANNED_ROWS) break;
      after = last;
    }
  }
}

export interface CandidateLink {
  id: string;
  bytes: number;
}

/** A form's links to continue later that may hold the person, a batch at a time. */
export async function* candidateLinks(
  queries: SqlQueries,
  person: Person,
  formId: string,
): AsyncGenerator<CandidateLink[]> {
  const mayBeTheirs =
    person.respondentId === undefined
      ? mayHold(person, sql`address`, sql`progress`)
      : sql`respondent_id = ${person.respondentId}`;
  for (let after = empty; ;) {
    // A batch ends with a whole session, since the index has no order within one.
    const its = sql`form_id = ${formId} ${after}`;
    const [end] = await queries.query<{ session_id: string }>(
      sql`select session_id from resume_links where ${its} order by session_id limit 1 offset ${SCANNED_ROWS}`,
    );
    yield await queries.query<CandidateLink>(sql`
      select id, octet_length(progress) as bytes from resume_links
      where ${its} and ${end ? sql`session_id <= ${end.session_id}` : sql`true`} and (${mayBeTheirs}) is true`);
    if (!end) return;
    after = sql`and session_id > ${end.session_id}`;
    await ownTurn();
  }
}
