import 'reflect-metadata';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { NestFactory } from '@nestjs/core';
import { SchedulerRegistry } from '@nestjs/schedule';
import { Database, migrate, Upkeep, Vault } from '@waybill/database';
import { DispatchModule, Engine, HEARTBEAT_MS, Workers } from '@waybill/delivery';
import { SECOND } from '@waybill/domain';
import { FileStore } from '@waybill/files';
import { RateLimits } from '@waybill/rate-limits';
import { Clock, MemoryBudget } from '@waybill/runtime';
import { log, Settings } from '@waybill/settings';
import { afterAll, afterEach, beforeAll, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { AlertChores } from './alert-chores';
import { DatabaseChores } from './database-chores';
import { DeliveryChores } from './delivery-chores';
import { InsightChores } from './insight-chores';
import { RespondentChores } from './respondent-chores';
import { RetentionChores } from './retention-chores';
import { SearchChores } from './search-chores';
import { WorkerModule } from './worker.module';

let database;
beforeAll(async () => {
  database = await Database.inMemory();
  await migrate(database);
});
afterAll(() => database.close());

beforeEach(() => vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] }));
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

async function startWorker() {
  const shared = [
    { provide: Settings, useValue: new Settings({}) },
    { provide: Database, useValue: database },
    { provide: Vault, useValue: new Vault('k'.repeat(32)) },
    Clock,
    MemoryBudget,
    { provide: FileStore, useValue: { isSetUp: false } },
    RateLimits,
    Upkeep,
  ];
  const imports = [DispatchModule.over(undefined)];
  const root = { module: WorkerModule, global: true, imports, providers: shared, exports: shared };
  const app = await NestFactory.createApplicationContext(root, { logger: false, abortOnError: false });
  onTestFinished(() => app.close());
  return app;
}

/** Makes calls of the engine's method wait until the test lets the latest one go. */
function hold(method) {
  const spy = vi.spyOn(Engine.prototype, method);
  spy.mockImplementation(() => new Promise((resolve) => (spy.finish = resolve)));
  return spy;
}

async function pass(ms) {
  await nextTurn();
  vi.advanceTimersByTime(ms);
  await nextTurn();
}

it('runs no chore before the engine has started, and then each one at once', async () => {
  const start = hold('start');
  const sweep = vi.spyOn(Engine.prototype, 'sweep');
  const purge = vi.spyOn(RateLimits.prototype, 'purge');
  const starting = startWorker();
  await expect.poll(() => start).toHaveBeenCalled();
  await pass(SECOND);
  expect(sweep).not.toHaveBeenCalled();

  start.finish();
  await starting;
  expect(sweep).toHaveBeenCalledOnce();
  expect(purge).toHaveBeenCalledOnce();
});

it('has an interval for each method that it runs at the start, and for no other', async () => {
  const app = await startWorker();
  const methods = [
    AlertChores,
    DatabaseChores,
    DeliveryChores,
    InsightChores,
    RespondentChores,
    RetentionChores,
    SearchChores,
  ]
    .flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype))
    .filter((name) => name !== 'constructor');
  expect(app.get(SchedulerRegistry).getIntervals()).toHaveLength(methods.length);
});

it('repeats a chore, but never while it is still running', async () => {
  const sweep = hold('sweep');
  await startWorker();
  await pass(3 * SECOND);
  expect(sweep).toHaveBeenCalledOnce();

  sweep.finish();
  await pass(SECOND);
  expect(sweep).toHaveBeenCalledTimes(2);
  sweep.finish();
});

it('logs a chore that fails, and runs it again', async () => {
  const err = new Error('Broken.');
  const logged = vi.spyOn(log, 'error');
  const sweep = vi.spyOn(Engine.prototype, 'sweep').mockRejectedValueOnce(err);
  await startWorker();
  await pass(SECOND);
  expect(logged.mock.calls).toEqual([[{ chore: 'sweep', err }, 'chore failed']]);
  expect(sweep).toHaveBeenCalledTimes(2);
});

it('renews leases while the engine stops, then aborts the running chores and waits for them', async () => {
  const [stop, sweep] = [hold('stop'), hold('sweep')];
  const renew = vi.spyOn(Engine.prototype, 'renewLeases');
  const leave = vi.spyOn(Workers.prototype, 'leave');
  const closing = (await startWorker()).close();
  const [signal] = sweep.mock.calls[0];
  await pass(HEARTBEAT_MS);
  expect([stop.mock.calls.length, renew.mock.calls.length, signal.aborted]).toEqual([1, 2, false]);

  stop.mockResolvedValue().finish();
  await pass(HEARTBEAT_MS);
  expect([renew.mock.calls.length, signal.aborted, leave.mock.calls.length]).toEqual([2, true, 0]);

  sweep.finish();
  await closing;
  expect(leave).toHaveBeenCalledOnce();
});
