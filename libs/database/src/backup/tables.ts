import { Database } from '../database';
import type { Columns } from '../dialect';
import { migrateWithin } from '../migrate';
import { sql, verbatim, type Sql } from '../sql';

export interface Table {
  name: string;
  columns: Columns;
}

/**
 * A backup leaves these out. The first two describe the processes that are running, and triggers fill the next
 * three again as the rows are restored. From those marks, the search index is built anew.
 */
export const TRANSIENT_TABLES = [
  'workers',
  'rate_limits',
  'delivery_counts',
  'exclusion_counts',
  'tally_marks',
  'search_marks',
  'search_entries',
  'search_terms',
  'search_common_terms',
  'search_states',
];

const TYPES: Record<string, Columns[string]> = {
  'char(36)': 'uuid',
  text: 'text',
  integer: 'int',
  bigint: 'bigint',
  'double precision': 'float8',
  boolean: 'boolean',
};

/** Only for names that the migrations gave. */
export const identifier = (name: string): Sql => verbatim(`"${name}"`);

async function describe(model: Database, name: string): Promise<Table & { parents: string[] }> {
  const declared = await model.query<{ name: string; type: string }>(
    sql`select name, lower(type) as type from pragma_table_info(${name}) order by cid`,
  );
  const columns: Columns = {};
  for (const column of declared) {
    const type = TYPES[column.type];
    if (!type) throw new Error(`A backup cannot hold ${name}.${column.name}, of type ${column.type}.`);
    columns[column.name] = type;
  }
  const parents = await model.query<{ table: string }>(
    sql`select "table" from pragma_foreign_key_list(${name})`,
  );
  return { name, columns, parents: parents.map(({ table }) => table) };
}

function parentsFirst(tables: (Table & { parents: string[] })[]): Table[] {
  const placed = new Map<string, Table>();
  while (placed.size < tables.length) {
    const next = tables.find(
      ({ name, parents }) => !placed.has(name) && parents.every((parent) => placed.has(parent)),
    );
    if (!next) throw new Error('A backup cannot hold tables whose references form a circle.');
    placed.set(next.name, next);
  }
  return [...placed.values()];
}

const described = new Map<string, Promise<Table[]>>();

/**
 * The tables that these migrations make, each after those it refers to. They are read from a model database,
 * so none can be forgotten, and another program's tables in the same PostgreSQL database are left alone.
 */
export function tablesAfter(migrations: string[]): Promise<Table[]> {
  const tables = described.get(migrations.join()) ?? readModel(migrations);
  described.set(migrations.join(), tables);
  return tables;
}

async function readModel(migrations: string[]): Promise<Table[]> {
  const model = await Database.inMemory();
  try {
    await model.transaction((tx) => migrateWithin(model, tx, migrations));
    const listed = await model.query<{ name: string }>(
      sql`select name from pragma_table_list where type = 'table' and name not glob 'sqlite_*' order by name`,
    );
    const kept = listed.filter(({ name }) => name !== 'migrations' && !TRANSIENT_TABLES.includes(name));
    return parentsFirst(await Promise.all(kept.map(({ name }) => describe(model, name))));
  } finally {
    await model.close();
  }
}
