// FTS5 keeps a deleted row's terms, behind a tombstone, until the segment that holds them is merged into a new one.
import { identifier } from '../backup/tables';
import type { SqlQueries } from '../queries';
import { sql } from '../sql';

/** Of 4 KiB, written in one step. */
const MERGED_PAGES = 32;

export async function fullTextTables(queries: SqlQueries): Promise<string[]> {
  const tables = await queries.query<{ name: string }>(
    sql`select name from sqlite_schema where sql like 'create virtual table % using fts5%'`,
  );
  return tables.map(({ name }) => name);
}

/** In FTS5's own table, a page's id is its segment's number and 37 bits. Pages of tombstones add 2^16 to that number. */
export async function segmentsWithErasedTerms(queries: SqlQueries, table: string): Promise<number[]> {
  const rows = await queries.query<{ segment: number }>(
    sql`select distinct id >> 37 as segment from ${identifier(`${table}_data`)} where id >= 1 << 53`,
  );
  return rows.map(({ segment }) => segment);
}

/** Says whether there was a merge to carry on. A negative number of pages starts one of all segments. */
async function merge(tx: SqlQueries, table: string, pages: number): Promise<boolean> {
  const changes = async () =>
    (await tx.query<{ total: number }>(sql`select total_changes() as total`))[0]?.total ?? 0;
  const before = await changes();
  await tx.query(
    sql`insert into ${identifier(table)} (${identifier(table)}, rank) values ('merge', ${pages})`,
  );
  return (await changes()) - before >= 2;
}

/** Takes one step towards replacing these segments, and gives those that are left. */
export async function mergeSomeAway(tx: SqlQueries, table: string, segments: number[]): Promise<number[]> {
  if (!(await merge(tx, table, MERGED_PAGES))) await merge(tx, table, -MERGED_PAGES);
  return (await segmentsWithErasedTerms(tx, table)).filter((segment) => segments.includes(segment));
}
