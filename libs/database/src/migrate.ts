import { setTimeout as sleep } from 'node:timers/promises';
import type { Knex } from '@mikro-orm/libsql';
import type { Migrator } from '@mikro-orm/migrations';
import { StartupError } from '@waybill/settings';
import type { Database } from './database';
import { MIGRATIONS } from './migrations';
import type { Queries } from './queries';
import { sql } from './sql';

const MIGRATION_LOCK = 0x77617962;

export function refuseNewer(migrations: string[], holder: 'database' | 'backup'): void {
  const unknown = migrations.find((name) => !MIGRATIONS.some((known) => known.name === name));
  if (unknown) {
    throw new StartupError(
      `This ${holder} is from a newer Waybill (it has migration ${unknown}). Upgrade Waybill.`,
    );
  }
}

export async function appliedMigrations(queries: Queries): Promise<string[]> {
  const rows = await queries.query<{ name: string }>(sql`select name from migrations order by name`);
  const names = rows.map(({ name }) => name);
  refuseNewer(names, 'database');
  return names;
}

/** PostgreSQL only: lifts the limit on how long this transaction may sit between statements. */
export async function allowPauses(tx: Queries): Promise<void> {
  await tx.query(sql`set local idle_in_transaction_session_timeout = 0`);
}

/** PostgreSQL only: until this transaction ends, a process that starts waits. False if another has the lock. */
export async function tryMigrationLock(tx: Queries): Promise<boolean> {
  await allowPauses(tx);
  const [lock] = await tx.query<{ won: boolean }>(
    sql`select pg_try_advisory_xact_lock(${MIGRATION_LOCK}) as won`,
  );
  return Boolean(lock?.won);
}

async function applyMissing(database: Database): Promise<string[]> {
  const { migrator } = database.orm;
  refuseNewer(
    (await migrator.getExecutedMigrations()).map(({ name }) => name),
    'database',
  );
  return (await migrator.up()).map(({ name }) => name);
}

/** Applies the missing migrations and names them. Processes that start together take turns. */
export async function migrate(database: Database): Promise<string[]> {
  // An embedded database has one process, which holds the data folder's lock.
  if (database.dialect === 'sqlite') return applyMissing(database);
  for (;;) {
    const applied = await database.transaction(async (tx) =>
      (await tryMigrationLock(tx)) ? applyMissing(database) : null,
    );
    if (applied) return applied;
    await sleep(100);
  }
}

/**
 * Applies those of these migrations that are missing, as part of a larger transaction. The migrator itself
 * would ask for a second connection, which SQLite does not have.
 */
export async function migrateWithin(database: Database, tx: Queries, names: string[]): Promise<void> {
  const context = tx.em.getTransactionContext<Knex.Transaction>();
  const storage = (database.orm.migrator as Migrator).getStorage();
  storage.setMasterMigration(context);
  try {
    await storage.ensureTable();
  } finally {
    storage.unsetMasterMigration();
  }
  const applied = await appliedMigrations(tx);
  for (const { name, class: Migration } of MIGRATIONS) {
    if (!names.includes(name) || applied.includes(name)) continue;
    const migration = new Migration(tx.em.getDriver() as never, database.orm.config);
    migration.setTransactionContext(context);
    await Promise.resolve(migration.up());
    for (const statement of migration.getQueries()) await migration.execute(statement);
    await tx.query(sql`insert into migrations (name) values (${name})`);
  }
}
