import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { DATABASES, hasPostgres } from '@waybill/testing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { migratedDatabase, open } from '../database.fixture';
import { unlockVault } from '../keys/unlock';
import { migrate } from '../migrate';
import { sql } from '../sql';
import { ALL, contentsOf, filledDatabase, keyedLocation, using } from './backup.fixture';
import { restore } from './restore';
import { tablesAfter, TRANSIENT_TABLES } from './tables';

const awkward = fc.constantFrom("'", '"', '\\', '\n', '\r', '\u2028', '{', 'NULL', '007', '🎉', ',', '?');
const responses = fc.record({
  text: fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 1 })) }),
  score: fc.oneof(
    fc.double({ min: -1e15, max: 1e15, noNaN: true }),
    fc.integer().map((n) => n / 7),
  ),
  spam: fc.boolean(),
  at: fc.maxSafeNat(),
});

function rewrite(file, change) {
  const lines = gunzipSync(readFileSync(file)).toString().trimEnd().split('\n');
  writeFileSync(file, gzipSync(`${change(lines).join('\n')}\n\n`));
}
const withHeader = (changes) => (lines) =>
  lines.with(0, JSON.stringify({ ...JSON.parse(lines[0]), ...changes }));

describe.each(DATABASES)('%s', (name) => {
  it('gives every value back in either database', async () => {
    const source = await filledDatabase(name);
    await source.addResponses([...fc.sample(responses, 1100), { text: 'é'.repeat(500_000) }]);
    await source.save();
    for (const target of DATABASES) {
      const location = await keyedLocation(target);
      await restore(source.file, location);
      expect(await using(location, contentsOf)).toEqual(await contentsOf(source.database));
    }
  });

  it('is backed up as of one moment, while another process writes', async () => {
    const source = await filledDatabase(name);
    await source.addResponses(Array(150).fill({}));
    const [before, writer] = [await contentsOf(source.database), await open(source.location)];
    await source.save({ progress: () => source.addResponses([{}], writer) });
    expect(await contentsOf(writer)).not.toEqual(before);

    const location = await keyedLocation('sqlite');
    await restore(source.file, location);
    expect(await using(location, contentsOf)).toEqual(before);
  });

  it('takes a backup from before later migrations, and applies them', async () => {
    const source = await filledDatabase('sqlite', ALL.slice(0, 3));
    await source.addResponses([{}]);
    await source.save();
    const location = await keyedLocation(name);
    await restore(source.file, location);

    expect(await migrate(source.database)).toEqual(ALL.slice(3));
    expect(await using(location, migrate)).toEqual([]);
    expect(await using(location, contentsOf)).toEqual(await contentsOf(source.database));
  });

  it('loses its data only to --replace, and only to a restore that succeeds', async () => {
    const [source, target] = [await filledDatabase('sqlite'), await filledDatabase(name)];
    await source.addResponses([{}, {}]);
    await source.save();
    const before = await contentsOf(target.database);
    await target.database.close();

    await expect(restore(source.file, target.location)).rejects.toThrow('already holds data');
    const doubled = join(source.location.dataDir, 'doubled.gz');
    await source.save({}, doubled);
    rewrite(doubled, (lines) => {
      const at = lines.findIndex((line) => line.startsWith('{"table":"revisions"'));
      return lines.with(at + 1, lines[at]);
    });
    await expect(restore(doubled, target.location, { replace: true })).rejects.toThrow(
      /restore failed.*unique/i,
    );
    expect(await using(target.location, contentsOf)).toEqual(before);

    await restore(source.file, target.location, { replace: true });
    expect(await using(target.location, contentsOf)).toEqual(await contentsOf(source.database));
  });

  it('counts as empty when a server has only started on it', async () => {
    const source = await filledDatabase('sqlite');
    await source.save();
    const location = await keyedLocation(name);
    await using(location, async (database) => {
      await migrate(database);
      await unlockVault(database, { ...location, secretKey: 'x'.repeat(32) });
    });
    await restore(source.file, location);
    expect(await using(location, contentsOf)).toEqual(await contentsOf(source.database));
  });
});

it.runIf(hasPostgres)('a backup knows every table and column that PostgreSQL has', async () => {
  const database = await migratedDatabase('postgres');
  const columns = await database.query(sql`select table_name, column_name, udt_name
    from information_schema.columns where table_schema = 'public' and table_name <> 'migrations'`);
  const found = {};
  for (const { table_name, column_name, udt_name } of columns) {
    if (TRANSIENT_TABLES.includes(table_name)) continue;
    (found[table_name] ??= {})[column_name] =
      { int4: 'int', int8: 'bigint', bool: 'boolean' }[udt_name] ?? udt_name;
  }
  expect(Object.fromEntries((await tablesAfter(ALL)).map((table) => [table.name, table.columns]))).toEqual(
    found,
  );
});

describe('a restore touches nothing', () => {
  async function prepared() {
    const source = await filledDatabase('sqlite');
    await source.addResponses(fc.sample(responses, 20));
    await source.save();
    const location = { ...source.location, dataDir: join(source.location.dataDir, 'target') };
    async function refusal(settings = {}, file = source.file) {
      const error = await restore(file, { ...location, ...settings }).catch((thrown) => thrown);
      expect(existsSync(location.dataDir)).toBe(false);
      return error.message;
    }
    return { file: source.file, refusal };
  }

  it('when the file is cut or has a changed byte', async () => {
    const { file, refusal } = await prepared();
    const whole = readFileSync(file);
    // gzip's first ten bytes hold a time and a system's name, and its data may end in unused bits.
    const positions = [...fc.sample(fc.integer({ min: 10, max: whole.length - 10 }), 12), whole.length - 1];
    for (const at of positions) {
      for (const bytes of [whole.subarray(0, at), whole.map((byte, i) => (i === at ? byte ^ 0x55 : byte))]) {
        writeFileSync(file, bytes);
        expect(await refusal()).toMatch(/cut short or damaged|not a Waybill backup|from a newer/);
      }
    }
  });

  it.each([
    ['lacks its last row', (lines) => lines.slice(0, -1), 'and should have'],
    ['has a row of no table', (lines) => [...lines, '{"table":"migrations","row":{}}'], 'is not a row'],
    [
      'has a value of the wrong type',
      (lines) => lines.map((l) => l.replace('"closed":false', '"closed":"no"')),
      'is not a row',
    ],
    ['has a later format', withHeader({ version: 3, rows: 'anything' }), 'from a newer Waybill'],
    ['has a later migration', withHeader({ migrations: [...ALL, '9999-future'] }), 'from a newer Waybill'],
    ['is something else', () => ['hello'], 'is not a Waybill backup'],
  ])('when the file %s', async (_, change, cause) => {
    const { file, refusal } = await prepared();
    rewrite(file, change);
    expect(await refusal()).toContain(cause);
  });

  it('without the file or its key', async () => {
    const { file, refusal } = await prepared();
    expect(await refusal({}, `${file}.missing`)).toContain('There is no file');
    expect(await refusal({ secretKey: undefined })).toMatch(/This backup needs its key.*--without-key/);
    expect(await refusal({ secretKey: 'x'.repeat(32) })).toContain('WAYBILL_SECRET_KEY is not the key');
  });
});

it('a backup goes on without a key file that it cannot read', async () => {
  const { save, location } = await filledDatabase('sqlite');
  // Root can read any file, but not a folder.
  mkdirSync(join(location.dataDir, 'secret.key'));
  const outlines = { settings: { dataDir: location.dataDir }, of: {} };
  expect(await save({ outlines })).toMatchObject({ hasOutlines: false, rows: { forms: 1 } });
});

it('a backup replaces only a backup, only when told, and only once it is whole', async () => {
  const { save, file, location, addResponses } = await filledDatabase('sqlite');
  await save();
  const [first, names] = [readFileSync(file), readdirSync(location.dataDir)];
  expect(statSync(file).mode & 0o077).toBe(0);
  await addResponses([{}]);

  await expect(save()).rejects.toThrow('add --replace');
  await expect(save({ replace: true }, join(location.dataDir, 'waybill.db'))).rejects.toThrow(
    'not a Waybill backup',
  );
  await expect(save({}, location.dataDir)).rejects.toThrow('is a folder');
  await expect(save({}, join(location.dataDir, 'missing/backup'))).rejects.toThrow('there is no folder');
  const progress = () => {
    throw new Error('the disk is full');
  };
  await expect(save({ replace: true, progress })).rejects.toThrow('No backup was written');
  expect([readFileSync(file), readdirSync(location.dataDir)]).toEqual([first, names]);

  expect((await save({ replace: true })).rows.submissions).toBe(1);
});
