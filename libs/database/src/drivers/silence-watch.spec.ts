import { hasPostgres, newPostgresDatabase, TcpProxy } from '@waybill/testing';
import { describe, it } from 'vitest';
import { Database } from '../database';
import { isUnavailable } from '../errors';
import { sql } from '../sql';

async function watched({ onTestFinished }) {
  const line = await TcpProxy.before(await newPostgresDatabase());
  const database = await Database.open({ databaseUrl: line.url, dataDir: '' });
  onTestFinished(() => database.close().then(() => line.stop()));
  database.stayConnected();
  return { line, database };
}

describe.runIf(hasPostgres).concurrent("a server's connections to PostgreSQL", () => {
  it('are given up when it falls silent, even those of MikroORM and idle ones', async (context) => {
    const { line, database } = await watched(context);
    await Promise.all([1, 2, 3, 4].map(() => database.query(sql`select pg_sleep(0.3)`)));
    line.blackhole();
    const waiting = [database.query(sql`select 1`), database.em.getConnection().execute('select 1')];
    const errors = await Promise.all(waiting.map((statement) => statement.catch((error) => error)));
    context.expect(errors.map(isUnavailable)).toEqual([true, true]);
    context.expect(errors[0].message).toBe('Connection terminated unexpectedly');

    line.mend();
    context.expect(await database.query(sql`select 1 as one`)).toEqual([{ one: 1 }]);
  });

  it('include no watch that stays on a server that cannot write', async (context) => {
    const { database } = await watched(context);
    const [{ name }] = await database.query(sql`select current_database() as name`);
    const others = sql`from pg_stat_activity
      where datname = ${name} and query like 'show transaction_read_only%' and pid <> pg_backend_pid()`;
    const watches = async () => (await database.query(sql`select pid ${others}`)).map(({ pid }) => pid);
    await context.expect.poll(watches).toHaveLength(1);
    await database.query(sql([`alter database ${name} set default_transaction_read_only = on`]));
    await database.query(sql`select pg_terminate_backend(pid) ${others}`);

    const sessions = async () =>
      (await database.query(sql`select sessions from pg_stat_database where datname = ${name}`))[0].sessions;
    const before = await sessions();
    await context.expect.poll(sessions).toBeGreaterThan(before + 2);
  });

  it('are kept through a slow statement', async (context) => {
    const { database } = await watched(context);
    context.expect(await database.query(sql`select 1 as one from pg_sleep(6)`)).toEqual([{ one: 1 }]);
  });
});
