import { StartupError, type Settings } from '@waybill/settings';
import { Database } from '../database';
import { given } from '../dialect';
import { lockDataFolder } from '../drivers/data-folder-lock';
import { describeLocation, type DatabaseLocation } from '../location';
import { appliedMigrations, migrateWithin, tryMigrationLock } from '../migrate';
import { MIGRATIONS } from '../migrations';
import { othersAreConnected } from '../presence';
import type { Queries } from '../queries';
import { joined, sql } from '../sql';
import { Vault } from '../vault';
import { totalRows, type Progress, type Row, type Summary } from './format';
import { longQuery } from './long-query';
import { readHeader, readRows } from './read-file';
import { identifier, tablesAfter, TRANSIENT_TABLES, type Table } from './tables';

async function holdsData(tx: Queries, tables: Table[]): Promise<boolean> {
  // A server that has merely started has written to instance_values.
  for (const { name } of tables.filter((table) => table.name !== 'instance_values'))
    if ((await tx.query(sql`select 1 from ${identifier(name)} limit 1`)).length > 0) return true;
  return false;
}

async function clear(
  database: Database,
  tx: Queries,
  location: DatabaseLocation,
  replace: boolean,
): Promise<void> {
  await migrateWithin(database, tx, []);
  const applied = await appliedMigrations(tx);
  if (applied.length === 0) return;
  const tables = await tablesAfter(applied);
  if (!replace && (await holdsData(tx, tables))) {
    throw new StartupError(
      `The database at ${describeLocation(location)} already holds data. Restore into an empty one, or add --replace to erase it.`,
    );
  }
  for (const name of [...TRANSIENT_TABLES, ...tables.map((table) => table.name).reverse()])
    await longQuery(tx, sql`drop table if exists ${identifier(name)}`);
  await tx.query(sql`delete from migrations`);
}

async function insert(tx: Queries, { name, columns }: Table, rows: Row[]): Promise<void> {
  const names = joined(Object.keys(columns).map(identifier));
  await tx.query(sql`insert into ${identifier(name)} (${names}) select * from ${given(columns, rows)}`);
}

/**
 * Checks the whole file and the key before it opens the database. Then, in one transaction, it builds the schema
 * that the backup was made with, fills it, and migrates it as an upgrade would.
 */
export async function restore(
  file: string,
  settings: DatabaseLocation & Pick<Settings, 'secretKey'>,
  { replace = false, progress }: { replace?: boolean; progress?: Progress } = {},
): Promise<Summary> {
  const header = await readHeader(file);
  const tables = await tablesAfter(header.migrations);
  const total = totalRows(header);

  let checked = 0;
  for await (const { rows } of readRows(file, header, tables))
    await progress?.('Checking', (checked += rows.length), total);
  if (header.keyCheck) Vault.matching(header.keyCheck, settings, 'backup');

  const unlock = settings.databaseUrl ? undefined : lockDataFolder(settings.dataDir);
  const database = await Database.open(settings);
  try {
    await database.transaction(async (tx) => {
      const onPostgres = database.dialect === 'postgres';
      if (onPostgres && (!(await tryMigrationLock(tx)) || (await othersAreConnected(tx, database))))
        throw new StartupError(
          "Another Waybill is using the database at DATABASE_URL. Stop every process first, and close any pooler's idle connections.",
        );
      await clear(database, tx, settings, replace);
      await migrateWithin(database, tx, header.migrations);

      let restored = 0;
      for await (const { table, rows } of readRows(file, header, tables)) {
        await insert(tx, table, rows);
        await progress?.('Restoring', (restored += rows.length), total);
      }
      // Without statistics, the first queries would be planned for empty tables.
      if (onPostgres) for (const { name } of tables) await longQuery(tx, sql`analyze ${identifier(name)}`);
      await migrateWithin(
        database,
        tx,
        MIGRATIONS.map(({ name }) => name),
      );
    });
    return header;
  } catch (error) {
    if (error instanceof StartupError) throw error;
    throw new StartupError(`The restore failed: ${(error as Error).message.replaceAll(/\s+/g, ' ')}.`);
  } finally {
    await database.close();
    unlock?.();
  }
}
