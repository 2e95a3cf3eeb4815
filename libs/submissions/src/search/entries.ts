// The index itself: FTS5 on SQLite, and a GIN index on PostgreSQL. Deleting a response deletes its entry.
import { among, byDialect, given, sql, type Database, type Sql, type SqlQueries } from '@waybill/database';
import type { TermQuery } from './term-query';
import { spelt, type Term } from './terms';

type Dialect = Database['dialect'];

export interface Entry {
  submissionId: string;
  revisionId: string;
  terms: Term[];
}

export async function deleteEntries(tx: SqlQueries, submissionIds: string[]): Promise<void> {
  if (submissionIds.length > 0)
    await tx.query(sql`delete from search_entries where submission_id ${among(submissionIds)}`);
}

export async function insertEntries(
  tx: SqlQueries,
  dialect: Dialect,
  formId: string,
  entries: Entry[],
): Promise<void> {
  const rows = entries.map(({ submissionId, revisionId, terms }) => ({
    submission: submissionId,
    revision: revisionId,
    spelt: terms.map(spelt).join(' '),
  }));
  if (dialect === 'postgres') {
    await tx.query(sql`
      insert into search_entries (submission_id, revision_id, form_id, terms)
      select submission, revision, ${formId}, cast(spelt as tsvector)
      from ${given({ submission: 'uuid', revision: 'uuid', spelt: 'text' }, rows)}`);
    // New terms wait in a list, which is quicker to write and which every search would have to read through.
    await tx.query(sql`select gin_clean_pending_list('search_entries_terms')`);
    return;
  }
  await tx.query(sql`
    insert into search_entries (submission_id, revision_id, form_id)
    select submission, revision, ${formId} from ${given({ submission: 'uuid', revision: 'uuid' }, rows)}`);
  await tx.query(sql`
    insert into search_terms (rowid, terms)
    select id, spelt from ${given({ submission: 'uuid', spelt: 'text' }, rows)}
    cross join search_entries on submission_id = submission where spelt <> ''`);
}

const OPERATORS = { postgres: { all: ' & ', any: ' | ' }, sqlite: { all: ' AND ', any: ' OR ' } };

export function queryText(query: TermQuery, dialect: Dialect): string {
  if (typeof query === 'number') return spelt(query);
  const [parts, operator] = 'all' in query ? [query.all, 'all' as const] : [query.any, 'any' as const];
  return `(${parts.map((part) => queryText(part, dialect)).join(OPERATORS[dialect][operator])})`;
}

/** Selects the `submission_id` of the entries that fit a `queryText`. */
export function fitting(text: Sql): Sql {
  return byDialect({
    postgres: () => sql`select submission_id from search_entries where terms @@ cast(${text} as tsquery)`,
    sqlite: () => sql`
      select submission_id from search_terms cross join search_entries on id = search_terms.rowid
      where search_terms match ${text}`,
  });
}

/** PostgreSQL has no statistics of the terms, and would guess that reading the table finds enough of them sooner. */
export async function insistOnIndex(tx: SqlQueries, dialect: Dialect): Promise<void> {
  if (dialect === 'postgres')
    await tx.query(sql`select set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`);
}
