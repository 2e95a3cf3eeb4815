import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { findPrograms } from './programs.js';

export type DatabaseName = 'sqlite' | 'postgres';

/** `embedded`: one `serve` on SQLite. `scaled`: `api` and `worker` on PostgreSQL and Redis. */
export type Mode = 'embedded' | 'scaled';

const programs = findPrograms();
export const hasPostgres = Boolean(programs.postgres);

// What this machine can run. `npm test` names what it cannot, and with CI=true refuses to leave any out.
export const DATABASES: DatabaseName[] = hasPostgres ? ['sqlite', 'postgres'] : ['sqlite'];
export const MODES: Mode[] = hasPostgres && programs.redis ? ['embedded', 'scaled'] : ['embedded'];

/** A database in the run's cluster, empty or a copy of the one at that URL. Returns its own URL. */
export async function newPostgresDatabase(copyOf?: string): Promise<string> {
  const url = new URL(process.env.WAYBILL_TEST_POSTGRES ?? '');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(url.href);
  await client.connect();
  await client.query(
    `create database ${name} template ${copyOf ? new URL(copyOf).pathname.slice(1) : 'template1'}`,
  );
  await client.end();
  url.pathname = name;
  return url.href;
}
