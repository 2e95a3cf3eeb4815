import { StartupError } from '@waybill/settings';
import { Database } from '../database';
import { given } from '../dialect';
import { lockDataFolder } from '../drivers/data-folder-lock';
import { givenOrNewKey, type KeySettings } from '../keys/key-files';
import { vaultBehind, whyKeyDoesNotFit } from '../keys/unlock';
import { describeLocation, type DatabaseLocation } from '../location';
import { appliedMigrations, migrateWithin } from '../migrate';
import { MIGRATIONS } from '../migrations';
import { requireSoleUse } from '../presence';
import type { Queries } from '../queries';
import { joined, sql } from '../sql';
import { Vault } from '../vault';
import type { FileInBackup, FileTarget } from './files';
import { totalRows, type Header, type Progress, type Row, type Summary } from './format';
import { longQuery } from './long-query';
import { BackupReader, readHeader, type Batch } from './read-file';
import { identifier, tablesAfter, TRANSIENT_TABLES, type Table } from './tables';
import { startAfresh, withoutSecrets } from './without-key';

interface Options {
  replace?: boolean;
  progress?: Progress;
  files?: FileTarget;
  /**
   * Allows a restore whose key is missing. It is then called in the transaction, once each sealed value is its outline
   * under the new key, or `LOST`.
   */
  withoutKey?: (tx: Queries, vault: Vault) => Promise<void>;
}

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
  { replace, files }: Options,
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
  const names = tables.map(({ name }) => name);
  await files?.beforeClearing(tx, names);
  for (const name of [...TRANSIENT_TABLES, ...names.toReversed()])
    await longQuery(tx, sql`drop table if exists ${identifier(name)}`);
  await tx.query(sql`delete from migrations`);
}

async function insert(tx: Queries, { name, columns }: Table, rows: Row[]): Promise<void> {
  const names = joined(Object.keys(columns).map(identifier));
  await tx.query(sql`insert into ${identifier(name)} (${names}) select * from ${given(columns, rows)}`);
}

interface Pass {
  rows(batch: Batch): Promise<void>;
  afterRows(): Promise<void>;
  file(file: FileInBackup): Promise<void>;
}

/** Without `pass`, it only checks. */
async function readThrough(file: string, header: Header, progress?: Progress, pass?: Pass): Promise<void> {
  const step = pass ? 'Restoring' : 'Checking';
  const reader = new BackupReader(file, header);
  const done = { rows: 0, files: 0 };
  try {
    for await (const batch of reader.rows(await tablesAfter(header.migrations))) {
      await pass?.rows(batch);
      await progress?.(step, (done.rows += batch.rows.length), totalRows(header), 'rows');
    }
    await pass?.afterRows();
    for await (const each of reader.files()) {
      await pass?.file(each);
      await progress?.(step, ++done.files, header.files ?? 0, 'files');
    }
  } finally {
    await reader.close();
  }
}

/** `fresh` is the key to go on with, where the backup's own is missing. */
async function load(
  database: Database,
  tx: Queries,
  file: string,
  header: Header,
  options: Options & { fresh?: Vault },
) {
  const { progress, files, fresh } = options;
  await migrateWithin(database, tx, header.migrations);
  await readThrough(file, header, progress, {
    rows: ({ table, rows, outlines }) =>
      insert(tx, table, fresh ? rows.map((row, i) => withoutSecrets(table, row, outlines[i], fresh)) : rows),
    async afterRows() {
      // Without statistics, the first queries would be planned for empty tables.
      if (database.dialect === 'postgres')
        for (const { name } of await tablesAfter(header.migrations))
          await longQuery(tx, sql`analyze ${identifier(name)}`);
      await migrateWithin(
        database,
        tx,
        MIGRATIONS.map(({ name }) => name),
      );
      if (fresh) {
        await startAfresh(tx, fresh);
        await options.withoutKey?.(tx, fresh);
      }
      await files?.afterRows(tx);
    },
    file: async (each) => files?.write(tx, each),
  });
}

/**
 * Checks the whole file and the key before it opens the database. Then, in one transaction, it builds the schema
 * that the backup was made with, fills it, migrates it as an upgrade would, and stores the files.
 */
export async function restore(
  file: string,
  settings: DatabaseLocation & KeySettings,
  options: Options = {},
): Promise<Summary> {
  const { progress, files } = options;
  const header = await readHeader(file);
  files?.expect(header.files ?? 0);
  await readThrough(file, header, progress);
  const lacksKey = header.keyCheck !== null && !vaultBehind(header.keyCheck, settings);
  if (lacksKey && !options.withoutKey) {
    throw new StartupError(
      `${whyKeyDoesNotFit(settings, 'backup')} If that key is lost, add --without-key to restore everything but the secrets.`,
    );
  }

  const unlock = settings.databaseUrl ? undefined : lockDataFolder(settings.dataDir);
  const database = await Database.open(settings);
  try {
    await database
      .transaction(async (tx) => {
        await requireSoleUse(tx, database);
        await clear(database, tx, settings, options);
        const fresh = lacksKey ? new Vault(givenOrNewKey(settings)) : undefined;
        await load(database, tx, file, header, { ...options, fresh });
      })
      .catch(async (error: unknown) => {
        await files?.failed();
        if (error instanceof StartupError) throw error;
        const cause = (error as Error).message.replaceAll(/\s+/g, ' ').replace(/\.$/, '');
        throw new StartupError(`The restore failed: ${cause}.`);
      });
    await files?.committed(database);
    return header;
  } finally {
    await database.close();
    unlock?.();
  }
}
