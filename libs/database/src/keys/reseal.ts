import type { Progress, Row } from '../backup/format';
import { identifier } from '../backup/tables';
import type { Queries } from '../queries';
import { sql } from '../sql';
import { LOST, type Vault } from '../vault';
import { placesOfValues, sealedColumns } from './sealed-columns';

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

function idOf(row: Row): string {
  const name = Object.keys(row).find((each) => /(^|_)id$|^number$/.test(each));
  return String(name && row[name]);
}

/** Takes every value that `from` opens to `to`, one at a time. Without `from`, it only looks for damage. */
export async function reseal(
  tx: Queries,
  from: Vault | null,
  to: Vault,
  progress?: Progress,
): Promise<Resealed> {
  const columns = await sealedColumns();
  let total = 0;
  for (const each of columns) total += (await placesOfValues(tx, each)).length;

  const result: Resealed = { count: 0, damaged: [] };
  let done = 0;
  for (const { table, column } of columns) {
    const name = identifier(table.name);
    for (const place of await placesOfValues(tx, { table, column })) {
      const [row = {}] = await tx.query<Row>(sql`select * from ${name} where ${place}`);
      const sealed = String(row[column]);
      const value = from?.unsealIfIntact(sealed);
      if (value !== undefined) {
        await tx.query(sql`update ${name} set ${identifier(column)} = ${to.seal(value)} where ${place}`);
        result.count++;
      } else if (sealed !== LOST && to.unsealIfIntact(sealed) === undefined) {
        result.damaged.push({ table: table.name, column, id: idOf(row) });
      }
      await progress?.('Re-encrypting', ++done, total, 'secrets');
    }
  }
  return result;
}
