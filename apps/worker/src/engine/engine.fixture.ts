import 'reflect-metadata';
import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { NestFactory } from '@nestjs/core';
import { createDestinationSchema, createFormSchema } from '@waybill/contracts';
import { Database, migrate, newId, sql, Upkeep, Vault } from '@waybill/database';
import {
  ActivityService,
  BacklogRepairs,
  DeliveryHistory,
  DestinationsService,
  Dispatcher,
  DispatchModule,
  Engine,
  Sender,
  RoundRunner,
} from '@waybill/delivery';
import { FormsService } from '@waybill/forms';
import { FileStore } from '@waybill/files';
import { RateLimits } from '@waybill/rate-limits';
import { Clock, MemoryBudget } from '@waybill/runtime';
import { Settings } from '@waybill/settings';
import {
  InsightsModule,
  IntakeModule,
  IntakeService,
  ResponsesModule,
  RetentionModule,
  SearchIndexModule,
} from '@waybill/submissions';
import { ManualClock } from '@waybill/runtime/testing';
import { newPostgresDatabase, Receiver, scratchFolder } from '@waybill/testing';
import { afterAll, afterEach, beforeAll, beforeEach } from 'vitest';

export const BOTH_PHASES = { config: { triggerOn: ['partial', 'complete'] } };

const KEY = 'a key for tests only, 32 characters or more';
const CLIENT = { address: '127.0.0.1', network: '127.0.0.1', userAgent: '', site: null };
const FORM = {
  name: 'Demo request',
  steps: [{ partialSubmit: true, fields: [{ key: 'message', type: 'textarea', label: 'Message' }] }],
};
const never = () => new Promise(() => undefined);

/** Answers of about that many bytes. */
export function answersOf(bytes) {
  const pieces = Array.from({ length: Math.ceil(bytes / 100_000) }, (_, i) => `piece${i}`);
  return Object.fromEntries(pieces.map((key) => [key, 'x'.repeat(Math.min(bytes, 100_000))]));
}

/** What `waybill serve` runs, without HTTP and without chores: a test sweeps and renews when it wants to. */
async function startWorker({ settings, database, clock }, budget) {
  const shared = [
    { provide: Settings, useValue: settings },
    { provide: Database, useValue: database },
    { provide: Vault, useValue: new Vault(KEY) },
    { provide: Clock, useValue: clock },
    { provide: MemoryBudget, useValue: Object.assign(new MemoryBudget(), budget) },
    { provide: FileStore, useValue: { isSetUp: false } },
    RateLimits,
    Upkeep,
  ];
  const imports = [
    DispatchModule.over(undefined),
    ResponsesModule,
    InsightsModule,
    RetentionModule,
    SearchIndexModule,
  ];
  const root = { module: IntakeModule, global: true, imports, providers: shared, exports: shared };
  const app = await NestFactory.createApplicationContext(root, { logger: false, abortOnError: false });
  const [engine, dispatcher, sender, rounds] = [Engine, Dispatcher, Sender, RoundRunner].map((part) =>
    app.get(part),
  );
  const worker = {
    engine,
    get: (part) => app.get(part),
    attemptsOpen: 0,
    roundsOpen: 0,
    begun: 0,
    isBusy: () => [...engine.states.values()].includes('in_round'),
    /** As by `kill -9`: its connections drop, and it records nothing more. */
    async die() {
      rounds.run = never;
      dispatcher.stopTakingTurns();
      while (worker.roundsOpen > 0) await nextTurn();
      sender.attempt = never;
      await app.close();
    },
  };
  for (const [part, method, count] of [
    [sender, 'attempt', 'attemptsOpen'],
    [rounds, 'run', 'roundsOpen'],
  ]) {
    const real = part[method].bind(part);
    part[method] = (...args) => (
      worker[count]++,
      worker.begun++,
      real(...args).finally(() => worker[count]--)
    );
  }
  await engine.start();
  return worker;
}

/**
 * The engine with a real database and real receivers, on a clock that only the test moves. Each test starts with one
 * worker and no forms.
 */
export function engineOn(databaseName) {
  const folder = scratchFolder();
  const workspaceId = newId();
  const clock = new ManualClock();
  const receivers = [];
  const world = {
    clock,
    workspaceId,
    actor: { workspaceId, userId: null, name: 'Ada' },
    workers: [],
    get: (part) => world.workers[0].get(part),
    query: (statement) => world.database.query(statement),

    async addWorker(budget = {}) {
      world.workers.push(await startWorker(world, budget));
      return world.workers.at(-1);
    },

    async kill(worker = world.workers[0]) {
      world.workers.splice(world.workers.indexOf(worker), 1);
      await worker.die();
    },

    /** Waits until nothing more can happen unless the clock moves or a receiver answers. */
    async rest() {
      // A delivery that is skipped begins and ends within one turn, so it is never seen open.
      const countBegun = () => world.workers.reduce((sum, worker) => sum + worker.begun, 0);
      for (let calm = 0, begunBefore = countBegun(); calm < 3;) {
        const begun = countBegun();
        const open = world.workers.reduce((sum, worker) => sum + worker.attemptsOpen, 0);
        const held = receivers.reduce((sum, receiver) => sum + receiver.held.size, 0);
        const isCalm =
          open === held && begun === begunBefore && !world.workers.some((worker) => worker.isBusy());
        begunBefore = begun;
        calm = isCalm ? calm + 1 : 0;
        await (isCalm ? nextTurn() : sleep(1));
      }
    },

    /** Time passes with only the engine's own timers, so whatever happens was woken. */
    async pass(ms) {
      await world.rest();
      await clock.advance(ms, world.rest);
      await world.rest();
    },

    async sweep() {
      for (const { engine } of world.workers) await engine.sweep();
      await world.rest();
    },

    /** Time passes with the worker's chores too, though less often than they really run. */
    async live(ms) {
      for (let left = ms; left > 0; left -= 4000) {
        await world.pass(Math.min(left, 4000));
        for (const { engine } of world.workers) await engine.renewLeases();
        await world.sweep();
      }
    },

    async finishRepairs() {
      await world.get(BacklogRepairs).carryOn();
      await world.rest();
    },

    async newForm(overrides = {}) {
      const { form } = await world
        .get(FormsService)
        .create(world.actor, createFormSchema.parse({ ...FORM, ...overrides }));
      return form.id;
    },

    async newReceiver() {
      receivers.push(await Receiver.start());
      return receivers.at(-1);
    },

    /** A webhook, by default on a new form and to a new receiver, with short ways to act on it and look at it. */
    async newWebhook({ formId: onForm, receiver: to, config, ...settings } = {}) {
      const formId = onForm ?? (await world.newForm());
      const receiver = to ?? (await world.newReceiver());
      const request = createDestinationSchema.parse({
        kind: 'webhook',
        ...settings,
        config: { url: receiver.url, ...config },
      });
      const { id } = await world.get(DestinationsService).create(world.actor, formId, request);
      const history = () => world.get(DeliveryHistory);
      const rows = async () =>
        (await history().ofForm(workspaceId, formId, { destinationId: id, limit: 200 })).items;
      const store = async (changes = {}, worker = world.workers[0]) => {
        const submission = {
          sessionId: randomUUID(),
          phase: 'complete',
          answers: { message: 'Hello' },
          ...changes,
        };
        return (await worker.get(IntakeService).submit(formId, submission, CLIENT)).submissionId;
      };
      const thenRest = (work) => work.finally(world.rest);
      return {
        id,
        formId,
        receiver,
        rows,
        store,
        submit: (changes, worker) => thenRest(store(changes, worker)),
        submitMany: (count, changes) =>
          thenRest(Promise.all(Array.from({ length: count }, () => store(changes)))),
        change: (changes) => thenRest(world.get(DestinationsService).update(world.actor, id, changes)),
        card: async () =>
          (await world.get(ActivityService).ofForm(workspaceId, formId)).destinations.find(
            (card) => card.id === id,
          ),
        detailOf: (deliveryId) => history().detail(workspaceId, deliveryId),
        detail: async (submissionId) => {
          const row = (await rows()).find(
            (each) => each.submissionId === (submissionId ?? each.submissionId),
          );
          return history().detail(workspaceId, row.id);
        },
      };
    },

    async clear() {
      await Promise.all(world.workers.splice(0).map((worker) => worker.die()));
      await Promise.all(receivers.splice(0).map((receiver) => receiver.stop()));
      await world.query(sql`delete from forms`);
    },
  };

  beforeAll(async () => {
    world.settings = new Settings({
      WAYBILL_DATA_DIR: folder.path,
      DATABASE_URL: databaseName === 'postgres' ? await newPostgresDatabase() : '',
      WAYBILL_SECRET_KEY: KEY,
      WAYBILL_ALLOW_PRIVATE_HOSTS: '127.0.0.1',
      WAYBILL_SUBMIT_RATE_LIMIT: '0',
    });
    world.database = await Database.open(world.settings, clock.timeOfDay);
    await migrate(world.database);
    await world.query(sql`insert into workspaces (id, name, time_zone, default_retry, created_at)
      values (${workspaceId}, 'Acme', 'UTC', 'standard', 0)`);
  });
  beforeEach(() => world.addWorker().then(() => undefined));
  afterEach(world.clear);
  afterAll(async () => {
    await world.database?.close();
    folder.remove();
  });
  return world;
}

/** Makes the database refuse those changes to a table, until the returned function is called or the test ends. */
export async function refuse({ database, query }, event, table, when, { onTestFinished }) {
  const run = (text) => query(sql([text]));
  const onPostgres = database.dialect === 'postgres';
  if (onPostgres)
    await run(`create function refuse() returns trigger language plpgsql as $$begin raise 'refused'; end$$`);
  await run(`create trigger refuse before ${event} on ${table} for each row when (${when})
    ${onPostgres ? 'execute function refuse()' : `begin select raise(abort, 'refused'); end`}`);
  const allow = () =>
    run(onPostgres ? 'drop function if exists refuse cascade' : 'drop trigger if exists refuse');
  onTestFinished(allow);
  return allow;
}
