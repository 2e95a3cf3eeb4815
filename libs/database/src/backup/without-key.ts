// A sealed value may be mostly settings. A backup carries that part beside its row, for a restore that has no key.
import { sealedColumnsOf } from '../keys/sealed-columns';
import { replaceKey, unmarkRotation } from '../keys/key-state';
import type { Queries } from '../queries';
import { sql } from '../sql';
import { LOST, type Vault } from '../vault';
import type { Row } from './format';
import { identifier, type Table } from './tables';

/** By sealed column. */
export type Outlines = Record<string, unknown>;

/** By `table.column`: the part of that sealed value which is no secret. Whatever has no entry here is all secret. */
export type Outliners = Record<string, (value: unknown, row: Row) => unknown>;

/** Their rows are of no use without their secret, and nobody can enter it again. */
const DROPPED_TABLES = ['retired_keys', 'oauth_states', 'second_factor_setups', 'unmatched_booking_reports'];

export function outlinesOf(table: Table, row: Row, vault: Vault, outliners: Outliners): Outlines | undefined {
  let outlines: Outlines | undefined;
  for (const column of sealedColumnsOf(table)) {
    const outliner = outliners[`${table.name}.${column}`];
    const value = outliner && vault.unsealIfIntact(String(row[column]));
    const outline = value === undefined ? undefined : outliner?.(value, row);
    if (outline !== undefined) outlines = { ...outlines, [column]: outline };
  }
  return outlines;
}

/** Each sealed value gives way to its outline, under the new key, or else is marked as lost. */
export function withoutSecrets(table: Table, row: Row, outlines: Outlines | undefined, vault: Vault): Row {
  const replaced = sealedColumnsOf(table)
    .filter((column) => row[column] !== null)
    .map(
      (column) => [column, outlines?.[column] === undefined ? LOST : vault.seal(outlines[column])] as const,
    );
  return replaced.length > 0 ? { ...row, ...Object.fromEntries(replaced) } : row;
}

export async function startAfresh(tx: Queries, vault: Vault): Promise<void> {
  for (const name of DROPPED_TABLES) await tx.query(sql`delete from ${identifier(name)}`);
  await replaceKey(tx, vault);
  await unmarkRotation(tx);
}
