import fs, { chownSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { DATABASES } from '@waybill/testing';
import { describe, expect, it, vi } from 'vitest';
import { using } from '../backup/backup.fixture';
import { emptyLocation } from '../database.fixture';
import { lockDataFolder } from '../drivers/data-folder-lock';
import { migrate } from '../migrate';
import { sql } from '../sql';
import { newId } from '../values';
import { LOST, Vault } from '../vault';
import { keyFile, readKey, writeKey } from './key-files';
import { rotateKey } from './rotate';
import { unlockVault } from './unlock';

const [OLD, NEW, NEWER] = ['old', 'new', 'newer'].map((word) => `the ${word} key, `.repeat(4).trim());
const SECRETS = Array.from({ length: 60 }, (_, i) => `secret ${i} `.repeat(1 + 15 * i));

async function installation(name) {
  const location = await emptyLocation(name);
  const workspace = newId();
  const add = (database, sealed, id = newId()) =>
    database.query(sql`insert into scheduler_webhooks (id, workspace_id, provider, label, sealed_secret, created_at)
      values (${id}, ${workspace}, 'calcom', '', ${sealed}, 1)`);
  await using(location, async (database) => {
    await migrate(database);
    const { vault } = await unlockVault(database, { ...location, secretKey: OLD });
    await database.query(sql`insert into workspaces (id, name, time_zone, default_retry, created_at)
      values (${workspace}, 'Acme', 'UTC', 'standard', 1)`);
    for (const secret of SECRETS) await add(database, vault.seal(secret));
  });
  const stored = async (database) =>
    (await database.query(sql`select sealed_secret from scheduler_webhooks order by id`)).map(
      (row) => row.sealed_secret,
    );
  return {
    location,
    add: (sealed, id) => using(location, (database) => add(database, sealed, id)),
    stored: () => using(location, stored),
    rotate: (secretKey, newKey, more = {}) =>
      rotateKey({ ...location, secretKey }, { newKey, record: async () => undefined, ...more }),
    /** As a server would start. */
    start: (secretKey) =>
      using(location, async (database) => {
        const { vault, notice } = await unlockVault(database, { ...location, secretKey });
        return { vault, notice, secrets: (await stored(database)).map((each) => vault.unsealIfIntact(each)) };
      }),
  };
}

function cut() {
  throw new Error('cut');
}

async function withCutRename(target, work) {
  const rename = fs.renameSync;
  const spy = vi
    .spyOn(fs, 'renameSync')
    .mockImplementation((from, to) => (target.test(to) ? cut() : rename(from, to)));
  syncBuiltinESMExports();
  await expect(work()).rejects.toThrow('cut');
  spy.mockRestore();
  syncBuiltinESMExports();
}

describe.each(DATABASES)('on %s', (name) => {
  it('a key in the environment opens the data until the commit, and only the new one after it', async () => {
    const { rotate, start, add, stored, location } = await installation(name);
    const before = { sealed: await stored(), vault: (await start(OLD)).vault };
    // SQLite's files, or the samples that PostgreSQL's planner keeps.
    async function traces() {
      const files = () =>
        readdirSync(location.dataDir).map((file) => readFileSync(join(location.dataDir, file), 'latin1'));
      const samples = (database) =>
        database.query(sql`select histogram_bounds::text from pg_stats where attname = 'sealed_secret'`);
      const text = JSON.stringify(name === 'sqlite' ? files() : await using(location, samples));
      return before.sealed.slice(1).filter((each) => text.includes(each.slice(0, 40)));
    }
    const unlock = lockDataFolder(location.dataDir);
    await using(location, async (database) => {
      await database.query(sql`analyze scheduler_webhooks`);
      await expect(rotate(OLD, NEW)).rejects.toThrow('Another Waybill');
    }).finally(unlock);
    expect(await traces()).not.toEqual([]);
    await expect(rotate(OLD)).rejects.toThrow('Set WAYBILL_NEW_SECRET_KEY');
    await expect(rotate(OLD, OLD)).rejects.toThrow('is the key that is in use');
    await expect(rotate(NEWER, NEW)).rejects.toThrow('is not the key');

    for (const more of [{ progress: cut }, { record: cut }]) {
      await expect(rotate(OLD, NEW, more)).rejects.toThrow('did not finish');
      expect(await start(OLD)).toMatchObject({
        secrets: SECRETS,
        notice: expect.stringContaining('the old key'),
      });
      await expect(start(NEW)).rejects.toThrow('still opens only with the old key');
    }

    const damagedId = newId();
    await add(before.sealed[0].slice(0, -4), damagedId);
    await add(LOST);
    const record = vi.fn();
    expect(await rotate(OLD, NEW, { record })).toMatchObject({
      count: SECRETS.length,
      damaged: [{ table: 'scheduler_webhooks', column: 'sealed_secret', id: damagedId }],
      isWiped: true,
    });
    await expect(start(OLD)).rejects.toThrow('opens only with the new key');
    expect(await traces()).toEqual([]);

    // A second run changes nothing, but for what a server that was cut off has stored under the old key.
    await add(before.vault.seal('late'));
    expect(await rotate(OLD, NEW, { record })).toMatchObject({ wasRotated: true, count: 1 });
    await expect(rotate(NEW, NEW, { record })).rejects.toThrow('nothing was changed');
    expect(record).toHaveBeenCalledOnce();
    await expect(rotate(NEW, OLD)).rejects.toThrow('an earlier rotation replaced');

    const between = Date.now();
    await rotate(NEW, NEWER);
    const { vault, secrets, notice } = await start(NEWER);
    expect([secrets, notice]).toEqual([[...SECRETS, undefined, undefined, 'late'], undefined]);
    expect(vault.fingerprint('text')).toBe(before.vault.sign('text'));
    const signed = (...keys) => keys.map((key) => new Vault(key).sign('text'));
    expect(vault.signaturesSince(0, 'text')).toEqual(signed(NEWER, OLD, NEW));
    expect(vault.signaturesSince(between, 'text')).toEqual(signed(NEWER, NEW));
  });
});

it('a key in its file is never lost, whichever rename is cut off, and keeps its owner', async () => {
  const { rotate, start, location } = await installation('sqlite');
  const file = keyFile(location.dataDir);
  writeKey(file, OLD);
  // As under sudo.
  if (process.getuid?.() === 0) chownSync(file, 1234, 1234);
  const owner = statSync(file).uid;
  await withCutRename(/\.next$/, rotate);
  expect(await start()).toMatchObject({ secrets: SECRETS, notice: undefined });

  for (const target of [/\.until-/, /secret\.key$/]) {
    const old = readKey(file);
    await withCutRename(target, rotate);
    await expect(start(old)).rejects.toThrow('opens only with the new key');
    // Either the next start or the next run puts the new key in its place.
    if (old === OLD) expect((await start()).notice).toContain(`the new key, which is in ${file}`);
    expect(await rotate(undefined, old === OLD ? readKey(file) : undefined)).toMatchObject({
      wasRotated: true,
    });
    expect(await start()).toMatchObject({ secrets: SECRETS, notice: undefined });
    const kept = readdirSync(location.dataDir).filter((each) => /\.until-.*Z$/.test(each));
    expect(kept.map((each) => readKey(join(location.dataDir, each)))).toContain(old);
  }
  expect(statSync(file).uid).toBe(owner);
});

it('nothing is sealed but for a column that a rotation finds', () => {
  const root = join(import.meta.dirname, '../../../..');
  const sources = ['libs', 'apps'].flatMap((top) =>
    readdirSync(join(root, top)).flatMap((project) => {
      const folder = join(root, top, project, 'src');
      return readdirSync(folder, { recursive: true }).map((file) => join(folder, file));
    }),
  );
  // Two go through the sealed columns by name, and single sign-on seals only a cookie that lasts minutes.
  const exempt =
    /\.spec|\.fixture|keys.reseal|backup.without-key|single-sign-on.(attempts|single-sign-on\.service)/;
  const checked = sources.filter((file) => file.endsWith('.ts') && !exempt.test(file.slice(root.length)));
  const calls = checked.flatMap((file) =>
    readFileSync(file, 'utf8')
      .split('\n')
      .flatMap((line, i, lines) =>
        line.includes('.seal(') ? `${file}: ${lines.slice(i - 2, i + 1).join(' ')}` : [],
      ),
  );
  expect(calls.length).toBeGreaterThan(10);
  expect(calls.filter((call) => !/\bsealed[_A-Z]/.test(call))).toEqual([]);
});
