// How a restore or a key rotation tells that a server is running on PostgreSQL. The data folder's lock does that for SQLite.
import { setTimeout as sleep } from 'node:timers/promises';
import { StartupError } from '@waybill/settings';
import type { Database } from './database';
import { ASK_EVERY_MS } from './drivers/silence-watch';
import { tryMigrationLock } from './migrate';
import type { Queries } from './queries';
import { empty, sql } from './sql';

/** A pooler's connections outlast its clients. There, only one that is used after this transaction began counts. */
export async function othersAreConnected(tx: Queries, { isPooled }: Database): Promise<boolean> {
  if (isPooled) await sleep(2 * ASK_EVERY_MS);
  const others = await tx.query(sql`select 1 from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid()
      and application_name in ('waybill', current_setting('application_name'))
      ${isPooled ? sql`and state_change > transaction_timestamp()` : empty}`);
  return others.length > 0;
}

/** On PostgreSQL, refuses while another Waybill runs, and makes one that starts wait until this transaction ends. */
export async function requireSoleUse(tx: Queries, database: Database): Promise<void> {
  if (database.dialect !== 'postgres') return;
  if (!(await tryMigrationLock(tx)) || (await othersAreConnected(tx, database)))
    throw new StartupError(
      "Another Waybill is using the database at DATABASE_URL. Stop every process first, and close any pooler's idle connections.",
    );
}
