// The index only proposes responses. `Search.matches` decides.
import { given, joinByKey, sql, type Database, type Sql, type SqlQueries } from '@waybill/database';
import { ownTurn } from '@waybill/runtime';
import { fitting, insistOnIndex, queryText } from './entries';
import { termQuery, termsToKnow } from './term-query';
import type { Findable, Term } from './terms';

/**
 * Reading back through the responses fills a page quickly with a common word. So the index is asked only when a search
 * has read some and kept less than a share of them, and for many candidates only once that has gone on for longer.
 */
export const ROUNDS = [
  { afterReading: 0, belowShare: 0.01, most: 2000 },
  { afterReading: 2000, belowShare: 0.002, most: 20_000 },
] as const;
const FEWEST_OF_A_FORM = 5;
const FORMS_AT_ONCE = 20;

export interface FormSearch {
  formId: string;
  words: Findable[];
}

/** By form: ids that include every match. A form that is absent has to be read through. */
type Candidates = Map<string, string[]>;

/** Common terms of each form, among those that matter. A form that is absent is not all indexed yet. */
async function commonTerms(tx: SqlQueries, searches: FormSearch[]): Promise<Map<string, Set<Term>>> {
  const forms = searches.map(({ formId }) => ({ form: formId }));
  const states = await tx.query<{ form: string; surveyed: number | null }>(sql`
    select form, surveyed from ${given({ form: 'uuid' }, forms)} ${joinByKey('search_states', sql`form_id = form`, 'left')}
    where backfill_at is null`);
  const common = new Map(states.map(({ form }) => [form, new Set<Term>()]));
  const asked = searches
    .filter(({ formId }) => states.some(({ form, surveyed }) => form === formId && surveyed))
    .flatMap(({ formId, words }) => termsToKnow(formId, words).map((wanted) => ({ form: formId, wanted })));
  if (asked.length === 0) return common;
  const rows = await tx.query<{ form: string; term: Term }>(sql`
    select form, term from ${given({ form: 'uuid', wanted: 'int' }, asked)}
    ${joinByKey('search_common_terms', sql`form_id = form and term = wanted`)}`);
  for (const { form, term } of rows) common.get(form)?.add(term);
  return common;
}

/** A response that has changed since it was indexed has a mark, in one table or the other, and so is proposed too. */
function candidatesQuery(queries: { form: string; query: string }[], most: number): Sql {
  const listed = (select: Sql) =>
    sql`(select string_agg(cast(submission_id as text), ' ') from (${select} limit ${most + 1}) as listed)`;
  return sql`
    select form, ${listed(fitting(sql`given.query`))} as indexed,
      ${listed(sql`select submission_id from tally_marks where form_id = given.form`)} as uncounted,
      ${listed(sql`select submission_id from search_marks where form_id = given.form`)} as unindexed
    from ${given({ form: 'uuid', query: 'text' }, queries)}`;
}

/** Gives the searches that have more than `most` candidates. One snapshot sees a response's mark or else its entry. */
function addCandidates(database: Database, searches: FormSearch[], most: number, found: Candidates) {
  return database.snapshot(async (tx): Promise<FormSearch[]> => {
    const common = await commonTerms(tx, searches);
    const queries = searches.flatMap(({ formId, words }) => {
      const known = common.get(formId);
      const query = known && termQuery(formId, words, (term) => known.has(term));
      return query ? { form: formId, query: queryText(query, database.dialect) } : [];
    });
    if (queries.length === 0) return [];
    await insistOnIndex(tx, database.dialect);
    const rows = await tx.query<
      { form: string } & Record<'indexed' | 'uncounted' | 'unindexed', string | null>
    >(candidatesQuery(queries, most));
    const tooMany = new Set<string>();
    for (const { form, indexed, uncounted, unindexed } of rows) {
      const ids = [indexed, uncounted, unindexed].flatMap((list) => list?.split(' ') ?? []);
      if (ids.length > most) tooMany.add(form);
      else found.set(form, [...new Set(ids)]);
    }
    return searches.filter(({ formId }) => tooMany.has(formId));
  });
}

/** The forms share `most`. Those that need more than their share then divide it among themselves. */
export async function candidatesFor(
  database: Database,
  searches: FormSearch[],
  most: number,
): Promise<Candidates> {
  const found: Candidates = new Map();
  const shareOf = ({ length }: FormSearch[]) => Math.max(FEWEST_OF_A_FORM, Math.floor(most / length));
  async function ask(some: FormSearch[]): Promise<FormSearch[]> {
    const left: FormSearch[] = [];
    for (let first = 0; first < some.length; first += FORMS_AT_ONCE) {
      if (first > 0) await ownTurn();
      left.push(
        ...(await addCandidates(database, some.slice(first, first + FORMS_AT_ONCE), shareOf(some), found)),
      );
    }
    return left;
  }
  const left = await ask(searches);
  if (shareOf(left) > shareOf(searches)) await ask(left);
  return found;
}
