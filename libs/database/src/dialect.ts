// Where SQLite and PostgreSQL need different words for the same thing.
import { empty, joined, sql, verbatim, type DialectName, type Sql } from './sql';
import { storable } from './values';

export function byDialect(variants: Record<DialectName, () => Sql>): Sql {
  return sql`${({ dialect }) => variants[dialect]()}`;
}

const OWN_CLOCK = byDialect({
  postgres: () => sql`floor(extract(epoch from statement_timestamp()) * 1000)::bigint`,
  sqlite: () => sql`cast(round(unixepoch('subsec') * 1000) as integer)`,
});

/** The database's clock in Unix milliseconds, the same throughout a statement. */
export const NOW = sql`${({ now }) => (now === undefined ? OWN_CLOCK : sql`cast(${now} as bigint)`)}`;

/**
 * Locks the rows read from that table or alias until the transaction ends. Plain `for update` would block
 * intake's foreign-key checks. SQLite has one writer at a time and needs nothing.
 */
export function lockRows(table: string, { skipLocked = false } = {}): Sql {
  const clause = `for no key update of ${table}${skipLocked ? ' skip locked' : ''}`;
  return byDialect({ postgres: () => verbatim(clause), sqlite: () => empty });
}

/** A statement that locks something which has no row, until the transaction ends. */
export function lockName(name: string): Sql {
  return byDialect({
    postgres: () => sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`,
    sqlite: () => sql`select 1`,
  });
}

export function greatest(a: Sql, b: Sql): Sql {
  return byDialect({ postgres: () => sql`greatest(${a}, ${b})`, sqlite: () => sql`max(${a}, ${b})` });
}

/** `where id ${among(ids)}`: one statement text for any number of ids. */
export function among(ids: readonly string[]): Sql {
  return byDialect({
    postgres: () => sql`= any(${ids}::uuid[])`,
    sqlite: () => sql`in (select value from json_each(${JSON.stringify(ids)}))`,
  });
}

interface ColumnValues {
  uuid: string;
  text: string;
  int: number;
  bigint: number;
  float8: number;
  boolean: boolean;
}
export type Columns = Record<string, keyof ColumnValues>;
export type RowOf<C extends Columns> = { [Name in keyof C]: ColumnValues[C[Name]] | null };

/** A batch of values as a table named `given`: one statement text for any number of rows. */
export function given<C extends Columns>(columns: C, rows: readonly RowOf<C>[]): Sql {
  const names = Object.keys(columns);
  const cell = (row: RowOf<C>, name: string) => row[name] ?? null;
  return byDialect({
    postgres: () => {
      const arrays = names.map(
        (name) => sql`${rows.map((row) => cell(row, name))}::${verbatim(`${columns[name]}[]`)}`,
      );
      return sql`unnest(${joined(arrays)}) as given (${verbatim(names.join(', '))})`;
    },
    sqlite: () => {
      const picks = names.map((name, i) => `value ->> ${i} as ${name}`).join(', ');
      const values = rows.map((row) => names.map((name) => storable(cell(row, name))));
      return sql`(select ${verbatim(picks)} from json_each(${JSON.stringify(values)})) as given`;
    },
  });
}

/** As `given`, for one row, whose values are bound as they are. */
export function givenOne<C extends Columns>(columns: C, row: RowOf<C>): Sql {
  const cells = Object.entries(columns).map(([name, type]) => {
    const value = sql`${row[name] ?? null}`;
    const typed = byDialect({ postgres: () => sql`${value}::${verbatim(type)}`, sqlite: () => value });
    return sql`${typed} as ${verbatim(name)}`;
  });
  return sql`(select ${joined(cells)}) as given`;
}

/**
 * Joins the row of `table` that the condition finds by its key: always one index probe a row. Left to choose,
 * PostgreSQL may hash the whole table. A `left` join keeps the rows that find none.
 */
export function joinByKey(table: string, condition: Sql, kind: 'cross' | 'left' = 'cross'): Sql {
  const name = verbatim(table);
  const join = verbatim(`${kind} join`);
  return byDialect({
    postgres: () =>
      sql`${join} lateral (select * from ${name} where ${condition} offset 0) as ${name} ${kind === 'left' ? sql`on true` : empty}`,
    sqlite: () => sql`${join} ${name} on ${condition}`,
  });
}

/**
 * `from ${source} ${joinTopRows(…)}`: for each row of the source, the few rows of `table` that an indexed,
 * limited `select id …` finds. The cost does not grow with the table.
 */
export function joinTopRows(table: string, selectIds: Sql): Sql {
  const name = verbatim(table);
  return byDialect({
    postgres: () =>
      sql`cross join lateral (${selectIds}) as top_rows join ${name} on ${name}.id = top_rows.id`,
    sqlite: () => sql`cross join ${name} on ${name}.id in (${selectIds})`,
  });
}
