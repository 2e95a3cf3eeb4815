import { DATABASES, hasPostgres } from '@waybill/testing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Batcher } from './batcher';
import { emptyLocation, migratedDatabase, open } from './database.fixture';
import { given } from './dialect';
import { ENTITIES } from './entities';
import { unlockVault } from './keys/unlock';
import { migrate } from './migrate';
import { MIGRATIONS } from './migrations';
import { knexOf } from './orm';
import { sql } from './sql';
import { Vault } from './vault';

const put = (name, value = '') => sql`insert into instance_values (name, value) values (${name}, ${value})`;
const names = async (database) =>
  (await database.query(sql`select name from instance_values order by name`)).map(({ name }) => name);
const isRequired = ({ nullable, defaultValue }) => !nullable && defaultValue === null;

describe.each(DATABASES)('%s', (name) => {
  it('has, once migrated, the columns that the entities declare', async () => {
    const database = await migratedDatabase(name);
    expect(await migrate(database)).toEqual([]);
    for (const entity of ENTITIES) {
      const { tableName, props } = database.orm.getMetadata(entity);
      const columns = await knexOf(database.orm)(tableName).columnInfo();
      const stored = props.filter(({ persist }) => persist !== false);
      const declared = stored.flatMap(({ fieldNames, nullable = false }) =>
        fieldNames.map((column) => [column, { nullable }]),
      );
      expect(columns, tableName).toMatchObject(Object.fromEntries(declared));

      const required = Object.keys(columns).filter((column) => isRequired(columns[column]));
      expect(
        declared.map(([column]) => column),
        tableName,
      ).toEqual(expect.arrayContaining(required));
    }
  });

  it('is refused when a newer release has migrated it', async () => {
    const database = await migratedDatabase(name);
    await database.query(sql`insert into migrations (name) values ('9999-future')`);
    await expect(migrate(database)).rejects.toThrow('from a newer Waybill');
  });

  it('gives back any text as text, but for what it cannot hold', async () => {
    const database = await migratedDatabase(name);
    const awkward = fc.constantFrom("'", '"', '\\', '?', '$1', '{', 'NULL', '007', '\0', '\ud800', '🎉', ',');
    const texts = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 1 })) });
    await fc.assert(
      fc.asyncProperty(texts, fc.maxSafeNat(), async (text, number) => {
        const batch = given({ batched: 'text', number: 'bigint' }, [{ batched: text, number }]);
        const kept = text.replaceAll('\0', '').toWellFormed();
        expect(
          await database.query(sql`select cast(${text} as text) as bound, batched, number from ${batch}`),
        ).toEqual([{ bound: kept, batched: kept, number }]);
      }),
    );
  });

  it('tells the time in Unix milliseconds', async () => {
    const database = await migratedDatabase(name);
    const before = Date.now();
    const now = await database.now();
    expect(now).toBeGreaterThanOrEqual(before - 1);
    expect(now).toBeLessThanOrEqual(Date.now() + 1);
  });

  it('commits concurrent writes together, and a bad one fails alone', async () => {
    const database = await migratedDatabase(name);
    const sizes = [];
    const batcher = new Batcher((items) => {
      sizes.push(items.length);
      return database.transaction(async (tx) => {
        for (const item of items) await tx.query(put(item));
        return items;
      });
    });
    const results = await Promise.allSettled(['a', null, 'b'].map((item) => batcher.add(item)));
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    expect([sizes[0], await names(database)]).toEqual([3, ['a', 'b']]);
  });

  it('keeps the first key when two are tried at once', async () => {
    const database = await migratedDatabase(name);
    const unlocks = ['a', 'b'].map((key) =>
      unlockVault(database, { secretKey: key.repeat(32), dataDir: '' }),
    );
    const results = await Promise.allSettled(unlocks);
    expect(results.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
      expect.stringContaining('is not the key'),
    ]);
  });

  it('opens its secrets only with the key that it was first used with', async () => {
    const database = await migratedDatabase(name);
    const [own, other] = [await emptyLocation('sqlite'), await emptyLocation('sqlite')];
    const sealed = (await unlockVault(database, own)).vault.seal({ token: 'hunter2' });

    expect((await unlockVault(database, own)).vault.unseal(sealed)).toEqual({ token: 'hunter2' });
    await expect(unlockVault(database, other)).rejects.toThrow('needs its key');
    await expect(unlockVault(database, { ...own, secretKey: 'x'.repeat(32) })).rejects.toThrow(
      'is not the key',
    );
  });
});

it('SQLite syncs every commit to its write-ahead log', async () => {
  const database = await migratedDatabase('sqlite');
  expect(
    await database.query(sql`select * from pragma_journal_mode, pragma_synchronous, pragma_foreign_keys`),
  ).toEqual([{ journal_mode: 'wal', synchronous: 2, foreign_keys: 1 }]);
});

it.runIf(hasPostgres)('PostgreSQL is migrated once when several processes start together', async () => {
  const location = await emptyLocation('postgres');
  const applied = await Promise.all([1, 2, 3, 4].map(async () => migrate(await open(location))));
  expect(applied.flat()).toEqual(MIGRATIONS.map((migration) => migration.name));
});

it('a sealed secret that was changed does not open', () => {
  const vault = new Vault('k'.repeat(32));
  const [one, other] = ['one', 'two'].map((secret) => vault.seal(secret).split('.'));
  expect(() => vault.unseal(one.with(2, other[2]).join('.'))).toThrow('unable to authenticate');
});
