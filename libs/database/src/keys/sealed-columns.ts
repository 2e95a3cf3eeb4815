import { identifier, tablesAfter, type Table } from '../backup/tables';
import { MIGRATIONS } from '../migrations';
import type { Queries } from '../queries';
import { sql } from '../sql';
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
