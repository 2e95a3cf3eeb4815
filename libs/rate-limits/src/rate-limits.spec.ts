import { Database, migrate, sql } from '@waybill/database';
import { DATABASES, hasPostgres, newPostgresDatabase } from '@waybill/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { RateLimits } from './rate-limits';

const RULE = { name: 'test', uses: 3, perSeconds: 60, message: 'Too many.' };

async function migratedDatabase(name, now) {
  const database =
    name === 'postgres'
      ? await Database.open({ databaseUrl: await newPostgresDatabase(), dataDir: '' }, now)
      : await Database.inMemory();
  onTestFinished(() => database.close());
  await migrate(database);
  return database;
}

const outcomes = async (takes) =>
  (await Promise.allSettled(takes)).map(({ reason }) => reason?.status ?? 'ok');

describe.each(DATABASES)('a rate limit, %s', (name) => {
  it('lets the first through for each key, however many ask at once', async () => {
    const limit = new RateLimits(await migratedDatabase(name)).create(RULE);
    const takes = ['a', 'a', 'b\0\ud800', 'a', 'a', 'b\0\ud800', 'a'].map((key) => limit.take(key));
    expect(await outcomes(takes)).toEqual(['ok', 'ok', 'ok', 'ok', 429, 'ok', 429]);
    await expect(limit.take('a')).rejects.toThrow(/^Too many\. Try again in \d+ s\.$/);
    await limit.forget('a');
    await limit.take('a');
  });
});

it.runIf(hasPostgres)('processes share a count, which starts again once its window has ended', async () => {
  const database = await migratedDatabase('postgres');
  const limits = new RateLimits(database);
  const [one, other] = [limits.create(RULE), limits.create(RULE)];
  const takeFour = async () =>
    (await outcomes([one, other, one, other].map((limit) => limit.take('a')))).sort();
  expect(await takeFour()).toEqual([429, 'ok', 'ok', 'ok']);

  await one.take('b');
  await database.query(sql`update rate_limits set expire = expire - 60000`);
  expect(await takeFour()).toEqual([429, 'ok', 'ok', 'ok']);
  await limits.purge();
  expect(await database.query(sql`select key from rate_limits`)).toEqual([{ key: 'test:a' }]);
});

it.runIf(hasPostgres)('a window ends in time after the clock has gone back', async () => {
  let now = Date.now();
  const database = await migratedDatabase('postgres', () => now);
  const limit = new RateLimits(database).create({
    name: 'submit',
    uses: 1,
    perSeconds: 60,
    message: 'Too many.',
  });
  await limit.take('ada');
  now -= 3_600_000;
  await expect(limit.take('ada')).rejects.toThrow('Try again in 60 s');
  now += 60_000;
  await limit.take('ada');
});
