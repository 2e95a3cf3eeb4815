import type { Progress, Row } from '../backup/format';
import { identifier } from '../backup/tables';
import { byDialect, given } from '../dialect';
import type { Queries } from '../queries';
import { sql, type Sql } from '../sql';
import { LOST, type Vault } from '../vault';
import { sealedColumns, type SealedColumn } from './sealed-columns';

/** A value that neither key opens. It is left as it is. */
export interface DamagedValue {
  table: string;
  column: string;
  /** The row's own id, or else that of what it belongs to. */
  id: string;
}

export interface Resealed {
  count: number;
  damaged: DamagedValue[];
}

interface Keys {
  from: Vault | null;
  to: Vault;
}

/** A value can reach 1 MB, so this bounds the memory used. */
const PAGE_ROWS = 50;

/** Where a row lies, which finds a row of any table until that row is changed. */
const placeIn = (table: Sql) =>
  byDialect({ postgres: () => sql`${table}.ctid::text`, sqlite: () => sql`cast(${table}.rowid as text)` });

const isAt = (table: Sql, places: string[]) =>
  byDialect({
    postgres: () => sql`${table}.ctid = any(${places}::tid[])`,
    sqlite: () =>
      sql`${table}.rowid in (select cast(value as integer) from json_each(${JSON.stringify(places)}))`,
  });

function idOf(row: Row): string {
  const name = Object.keys(row).find((each) => /(^|_)id$|^number$/.test(each));
  return String(name && row[name]);
}

async function placesOfValues(tx: Queries, { table, column }: SealedColumn): Promise<string[]> {
  const rows = await tx.query<{ place: string }>(
    sql`select ${placeIn(identifier(table.name))} as place from ${identifier(table.name)} where ${identifier(column)} is not null`,
  );
  return rows.map(({ place }) => place);
}

async function resealPage(
  tx: Queries,
  { table, column }: SealedColumn,
  places: string[],
  { from, to }: Keys,
): Promise<Resealed> {
  const name = identifier(table.name);
  const rows = await tx.query<Row & { waybill_place: string }>(
    sql`select *, ${placeIn(name)} as waybill_place from ${name} where ${isAt(name, places)}`,
  );
  const changed: { at: string; resealed: string }[] = [];
  const damaged: DamagedValue[] = [];
  for (const row of rows) {
    const sealed = String(row[column]);
    const value = from?.unsealIfIntact(sealed);
    if (value !== undefined) changed.push({ at: row.waybill_place, resealed: to.seal(value) });
    else if (sealed !== LOST && to.unsealIfIntact(sealed) === undefined)
      damaged.push({ table: table.name, column, id: idOf(row) });
  }
  await tx.query(sql`
    update ${name} set ${identifier(column)} = given.resealed from ${given({ at: 'text', resealed: 'text' }, changed)}
    where ${isAt(name, places)} and ${placeIn(name)} = given.at`);
  return { count: changed.length, damaged };
}

/** Takes every value that `from` opens to `to`. Without `from`, it only looks for damage. */
export async function reseal(tx: Queries, keys: Keys, progress?: Progress): Promise<Resealed> {
  const columns = await sealedColumns();
  let total = 0;
  for (const each of columns) total += (await placesOfValues(tx, each)).length;

  const result: Resealed = { count: 0, damaged: [] };
  let done = 0;
  for (const each of columns) {
    // Read again, as an earlier column of the same table has moved its rows.
    const places = await placesOfValues(tx, each);
    for (let at = 0; at < places.length; at += PAGE_ROWS) {
      const page = places.slice(at, at + PAGE_ROWS);
      const { count, damaged } = await resealPage(tx, each, page, keys);
      result.count += count;
      result.damaged.push(...damaged);
      await progress?.('Re-encrypting', (done += page.length), total, 'secrets');
    }
  }
  return result;
}
