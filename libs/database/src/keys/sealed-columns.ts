import { identifier, tablesAfter, type Table } from '../backup/tables';
import { byDialect } from '../dialect';
import { MIGRATIONS } from '../migrations';
import type { Queries } from '../queries';
import { sql, type Sql } from '../sql';
import { LOST } from '../vault';

export interface SealedColumn {
  table: Table;
  column: string;
}

export const sealedColumnsOf = ({ columns }: Table): string[] =>
  Object.keys(columns).filter((name) => name.startsWith('sealed_'));

/** Read from the schema, so that none can be forgotten. */
export async function sealedColumns(): Promise<SealedColumn[]> {
  const tables = await tablesAfter(MIGRATIONS.map(({ name }) => name));
  return tables.flatMap((table) => sealedColumnsOf(table).map((column) => ({ table, column })));
}

/** Where each row with a value lies. That finds a row of any table, until the row is changed. */
export async function placesOfValues(tx: Queries, { table, column }: SealedColumn): Promise<Sql[]> {
  const place = byDialect({ postgres: () => sql`ctid::text`, sqlite: () => sql`rowid` });
  const rows = await tx.query<{ place: string | number }>(
    sql`select ${place} as place from ${identifier(table.name)} where ${identifier(column)} is not null`,
  );
  return rows.map((row) =>
    byDialect({ postgres: () => sql`ctid = ${row.place}::tid`, sqlite: () => sql`rowid = ${row.place}` }),
  );
}

/** How many values a restore without the key has lost, by `table.column`, where it lost any. */
export async function countLostValues(queries: Queries): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const { table, column } of await sealedColumns()) {
    const [lost] = await queries.query<{ total: number }>(
      sql`select count(*) as total from ${identifier(table.name)} where ${identifier(column)} = ${LOST}`,
    );
    if (lost?.total) counts.set(`${table.name}.${column}`, lost.total);
  }
  return counts;
}
