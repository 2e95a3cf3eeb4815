import { AsyncLocalStorage } from 'node:async_hooks';
import { raw } from '@mikro-orm/core';
import { DATABASES, hasPostgres, newPostgresDatabase, TcpProxy } from '@waybill/testing';
import pg from 'pg';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { emptyLocation, migratedDatabase, open } from './database.fixture';
import { InstanceValueEntity, WorkspaceEntity } from './entities';
import { isUnavailable } from './errors';
import { migrate } from './migrate';
import { knexOf } from './orm';
import { sql } from './sql';
import { newId } from './values';

const put = (name) => sql`insert into instance_values (name, value) values (${name}, '')`;
const names = async (database) =>
  (await database.query(sql`select name from instance_values order by name`)).map(({ name }) => name);
const addWorkspace = (em) =>
  em.create(WorkspaceEntity, {
    id: newId(),
    name: 'Acme',
    timeZone: 'UTC',
    defaultRetry: 'standard',
    createdAt: 1,
  });
const failureOf = (work) =>
  work.then(
    () => expect.unreachable(),
    (error) => error,
  );

describe.each(DATABASES)('a transaction, %s', (name) => {
  it('leaves asynchronous context alone while it uses no entity', async () => {
    const database = await migratedDatabase(name);
    const run = vi.spyOn(AsyncLocalStorage.prototype, 'run');
    onTestFinished(() => run.mockRestore());
    await database.transaction((tx) => tx.query(put('a')));
    expect(run).not.toHaveBeenCalled();
    await database.transaction(async ({ em }) => addWorkspace(em));
    expect(run).toHaveBeenCalled();
  });

  it('lets statements and entities see each other’s writes, and flushes before it commits', async () => {
    const database = await migratedDatabase(name);
    await database.transaction(async (tx) => {
      const workspace = addWorkspace(tx.em);
      await tx.em.flush();
      await tx.query(sql`update workspaces set time_zone = 'Asia/Tokyo'`);
      expect(await tx.em.count(WorkspaceEntity, { timeZone: 'Asia/Tokyo' })).toBe(1);
      workspace.name = 'Renamed';
    });
    expect(await database.query(sql`select name from workspaces`)).toEqual([{ name: 'Renamed' }]);
  });

  it('undoes statements and entities together when it fails', async () => {
    const database = await migratedDatabase(name);
    const work = database.transaction(async (tx) => {
      await tx.query(put('a'));
      addWorkspace(tx.em);
      await tx.em.flush();
      throw new Error('Stop here.');
    });
    await expect(work).rejects.toThrow('Stop here.');
    expect([await names(database), await database.em.count(WorkspaceEntity)]).toEqual([[], 0]);
  });

  it('reports a commit that fails, and leaves no transaction open', async () => {
    const database = await open(await emptyLocation(name));
    await database.query(
      sql`create table nodes (id int primary key, parent int references nodes deferrable initially deferred)`,
    );
    const add = (id, parent) =>
      database.transaction((tx) => tx.query(sql`insert into nodes values (${id}, ${parent})`));
    await expect(add(1, 9)).rejects.toThrow(/foreign key/i);
    await add(2, null);
    expect(await database.query(sql`select id from nodes`)).toEqual([{ id: 2 }]);
  });
});

describe('a transaction on SQLite', () => {
  it('takes the write lock before its work, unlike a snapshot', async () => {
    const location = await emptyLocation('sqlite');
    const [one, other] = [await open(location), await open(location)];
    await other.query(sql`pragma busy_timeout = 0`);
    const work = vi.fn();

    const error = await failureOf(one.transaction(() => other.transaction(work)));
    expect([error.code, isUnavailable(error), work.mock.calls]).toEqual(['SQLITE_BUSY', true, []]);
    await one.snapshot(() => other.transaction(work));
    expect(work).toHaveBeenCalledOnce();
  });

  it.each([
    ['a statement', (database) => database.query(put('refused'))],
    ['an entity', (database) => database.em.insert(InstanceValueEntity, { name: 'refused', value: '' })],
  ])('commits later writes after %s has found the database busy', async (_, write) => {
    const location = await emptyLocation('sqlite');
    const [one, other] = [await open(location), await open(location)];
    await migrate(one);
    await other.query(sql`pragma busy_timeout = 0`);

    expect((await failureOf(one.transaction(() => write(other)))).code).toBe('SQLITE_BUSY');
    await other.em.insert(InstanceValueEntity, { name: 'a', value: '' });
    await other.transaction((tx) => tx.query(put('b')));
    expect(await names(one)).toEqual(['a', 'b']);
  });

  it('reports a full disk, after which SQLite has rolled back by itself', async () => {
    const database = await migratedDatabase('sqlite');
    await database.query(sql`pragma max_page_count = 1`);
    const work = database.transaction((tx) => tx.query(put('x'.repeat(1_000_000))));
    await expect(work).rejects.toMatchObject({ code: 'SQLITE_FULL' });
    await database.transaction((tx) => tx.query(put('a')));
    expect(await names(database)).toEqual(['a']);
  });
});

describe.runIf(hasPostgres)('a transaction on PostgreSQL', () => {
  async function behindProxy() {
    const proxy = await TcpProxy.before(await newPostgresDatabase());
    const database = await open({ databaseUrl: proxy.url, dataDir: '' });
    onTestFinished(() => proxy.stop());
    return { proxy, database };
  }
  const readOne = (tx) => tx.query(sql`select 1 as one`);

  it('sees one moment and cannot write, if it is a snapshot', async () => {
    const database = await migratedDatabase('postgres');
    const work = database.snapshot(async (tx) => {
      await names(tx);
      await database.query(put('a'));
      expect(await names(tx)).toEqual([]);
      await tx.query(put('b'));
    });
    await expect(work).rejects.toThrow('read-only transaction');
  });

  it('runs again, with fresh entities, after it lost a race', async () => {
    const database = await migratedDatabase('postgres');
    let runs = 0;
    await database.transaction(async (tx) => {
      addWorkspace(tx.em);
      if (++runs === 1) await tx.query(sql`do $$ begin raise deadlock_detected; end $$`);
    });
    expect([runs, await database.em.count(WorkspaceEntity)]).toEqual([2, 1]);
  });

  it.for(['begin', 'commit'])(
    'fails, and the next one works, when the line is cut at its %s',
    async (moment) => {
      const { proxy, database } = await behindProxy();
      const work = vi.fn(async () => proxy.cut());
      if (moment === 'begin') proxy.cut();
      expect(isUnavailable(await failureOf(database.transaction(work)))).toBe(true);
      expect(work).toHaveBeenCalledTimes(moment === 'begin' ? 0 : 1);
      proxy.mend();
      expect(await database.transaction(readOne)).toEqual([{ one: 1 }]);
    },
  );

  it.for(['begin', 'commit'])('gives up on a connection that falls silent at its %s', async (moment) => {
    const { proxy, database } = await behindProxy();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    const waitInSilence = () => {
      proxy.blackhole();
      setImmediate(() => vi.advanceTimersByTime(30_000));
    };
    if (moment === 'begin') waitInSilence();
    expect(isUnavailable(await failureOf(database.transaction(async () => waitInSilence())))).toBe(true);
    proxy.mend();
    expect(await database.transaction(readOne)).toEqual([{ one: 1 }]);
  });

  it.for(['alone', 'in a transaction'])(
    "on a server, gives up on an entity's statement that has no reply, %s",
    async (where) => {
      const database = await migratedDatabase('postgres');
      database.stayConnected();
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
      onTestFinished(() => vi.useRealTimers());
      const run = (work) => (where === 'alone' ? work(database) : database.transaction(work));
      const hang = ({ em }) => {
        knexOf(database.orm).once('query', () => setImmediate(() => vi.advanceTimersByTime(30_000)));
        return em.count(InstanceValueEntity, { [raw('(pg_sleep(5) is null)')]: false });
      };
      expect(isUnavailable(await failureOf(run(hang)))).toBe(true);

      // One that had its reply, good or bad, leaves no timer behind to cut its connection.
      const insert = ({ em }) => em.insert(InstanceValueEntity, { name: 'a', value: '' });
      await run(insert);
      await expect(run(insert)).rejects.toThrow('duplicate key');
      const end = vi.spyOn(pg.Client.prototype, 'end');
      onTestFinished(() => end.mockRestore());
      vi.advanceTimersByTime(30_000);
      expect(end).not.toHaveBeenCalled();
    },
  );
});
