import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { hasPostgres, HostedInstance, newPostgresDatabase } from '@waybill/testing';
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { version } from '../../package.json';
import { startSimulators } from '../drivers';
import { expectSample, fillSample } from '../releases/sample.fixture';
import { startReceiver } from './product.fixture';

let simulators;
beforeEach(async () => void (simulators = await startSimulators()));
afterEach(() => simulators.stop());

/** One `serve`, not yet started, on SQLite or else on a new PostgreSQL database. */
async function emptyInstance(onPostgres, env = {}) {
  const database = onPostgres ? { DATABASE_URL: await newPostgresDatabase() } : {};
  const instance = await HostedInstance.prepare('embedded', { ...simulators.env, ...database, ...env });
  onTestFinished(() => instance.dispose());
  mkdirSync(dataOf(instance));
  return instance;
}

const dataOf = (instance, file = '') => join(instance.folder.path, 'data', file);

async function run(instance, args, env = {}) {
  const started = instance.run(args, env);
  return { code: await started.exited, output: started.output };
}
const refusal = (words) => ({ code: 1, output: expect.stringMatching(`(^|\n)waybill: .*${words}.*\n$`) });
const success = (words) => ({ code: 0, output: expect.stringMatching(words) });

async function expectToHold(instance, facts) {
  const product = { admin: await instance.signIn(facts.owner), receiver: await startReceiver(), simulators };
  await expectSample(facts, product, expect);
  expect(product.receiver.requests.find(({ path }) => path === '/live').body).toBe(facts.failed);
  return product.admin;
}

it('moves a running instance to PostgreSQL, if there is one, and back', async () => {
  const first = await emptyInstance(false);
  await first.startProcesses();
  const facts = await fillSample({ instance: first, receiver: await startReceiver(), simulators });
  const [there, back] = ['there', 'back'].map((name) => join(first.folder.path, `${name}.jsonl.gz`));
  expect(await run(first, ['backup', there])).toEqual(
    success(/^Backing up: .*Backed up 4 forms.*secret\.key/s),
  );
  expect(await run(first, ['restore', there, '--replace'])).toEqual(refusal('Another Waybill'));

  const key = readFileSync(dataOf(first, 'secret.key'), 'utf8').trim();
  const text = gunzipSync(readFileSync(there)).toString();
  for (const secret of [key, facts.live.secret, facts.slack.token, facts.apiToken])
    expect(text).not.toContain(secret);

  const second = await emptyInstance(hasPostgres, { WAYBILL_SECRET_KEY: key });
  expect(await run(second, ['restore', there])).toEqual(
    success(/^Checking: .*Restoring: .*Restored 4 forms/s),
  );
  await second.startProcesses();
  expect(await run(second, ['backup', back])).toEqual(success('Backed up'));
  expect(await run(second, ['restore', there, '--replace'])).toEqual(refusal('Another Waybill'));
  await expectToHold(second, facts);

  const third = await emptyInstance(false);
  copyFileSync(dataOf(first, 'secret.key'), dataOf(third, 'secret.key'));
  expect(await run(third, ['restore', back])).toEqual(success('Restored'));
  await third.startProcesses();
  await expectToHold(third, facts);
});

const RELEASES = join(import.meta.dirname, '../releases');
const releases = readdirSync(RELEASES).filter((name) => /^\d/.test(name));

it('has fixtures of this version', () => {
  expect(releases, 'run "npm run release-fixtures"').toContain(version);
});

describe.each(releases)('data of release %s', (release) => {
  const fileOf = (name) => join(RELEASES, release, name);
  const facts = JSON.parse(readFileSync(fileOf('facts.json'), 'utf8'));
  // That release gave its two webhooks on one host the same label.
  if (release === '0.1.0') facts.replies[`/forms/${facts.formId}/destinations`].items[1].label += ' (2)';

  async function expectToOpen(instance) {
    // As the fixture ages, retention would rightly purge its finished deliveries.
    await instance.sql(`update deliveries set changed_at = ${Date.now()}`);
    await instance.startProcesses();
    const admin = await expectToHold(instance, facts);
    const path = `/forms/${facts.formId}`;
    const { count } = await admin.get(`${path}/submissions/overview`);
    const insights = await admin.get(`${path}/insights`);
    expect([insights.responses, insights.delivered > 0, insights.counting]).toEqual([count, true, false]);
    const publishedBy = release === '0.1.0' ? null : expect.any(String);
    expect((await admin.get(`${path}/versions`)).items).toMatchObject([
      { number: 1, publishedBy, live: true },
    ]);
    expect(await admin.post(`${path}/versions/1/restore`)).toMatchObject({ unpublishedChanges: false });
  }

  it('opens as a database', async () => {
    const instance = await emptyInstance(false, { WAYBILL_SECRET_KEY: facts.key });
    writeFileSync(dataOf(instance, 'waybill.db'), gunzipSync(readFileSync(fileOf('waybill.db.gz'))));
    await expectToOpen(instance);
  });

  it('restores from its backup', async () => {
    const instance = await emptyInstance(hasPostgres, { WAYBILL_SECRET_KEY: facts.key });
    expect(await run(instance, ['restore', fileOf('backup.jsonl.gz')])).toEqual(success('Restored'));
    await expectToOpen(instance);
  });
});
