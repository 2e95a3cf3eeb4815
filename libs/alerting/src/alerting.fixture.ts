import 'reflect-metadata';
import { join } from 'node:path';
import { NestFactory } from '@nestjs/core';
import { Database, newId, sql, toJson, Upkeep, Vault } from '@waybill/database';
import { DispatchModule } from '@waybill/delivery';
import { FileStore } from '@waybill/files';
import { RateLimits } from '@waybill/rate-limits';
import { Clock, MemoryBudget } from '@waybill/runtime';
import { Settings } from '@waybill/settings';
import { ManualClock } from '@waybill/runtime/testing';
import { HostedInstance, Mailbox, newPostgresDatabase } from '@waybill/testing';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { AlertingModule, AlertSender, AlertsService, AlertSweep, AllClear, SecondRoutes } from '.';

export const HTTP_500 = { code: 'http_500', summary: 'The receiver answered HTTP 500.' };

/** What one worker process runs. */
async function startWorker(settings, database, clock) {
  const shared = [
    { provide: Settings, useValue: settings },
    { provide: Database, useValue: database },
    { provide: Vault, useValue: new Vault(settings.secretKey) },
    { provide: Clock, useValue: clock },
    MemoryBudget,
    { provide: FileStore, useValue: { isSetUp: false } },
    RateLimits,
    Upkeep,
  ];
  const root = {
    module: AlertingModule,
    global: true,
    imports: [DispatchModule.over(undefined)],
    providers: shared,
    exports: shared,
  };
  const app = await NestFactory.createApplicationContext(root, { logger: false, abortOnError: false });
  const [sweep, sender] = [app.get(AlertSweep), app.get(AlertSender)];
  const raise = (now) => Promise.all([sweep.run('failing', now), sweep.run('waiting', now)]);
  const send = async (now) => {
    await app.get(AllClear).run(now);
    await Promise.all(
      ['email', 'second'].map(async (route) => {
        while (await sender.sendDue(route, now));
      }),
    );
  };
  return { app, raise, send };
}

/**
 * A form, a webhook and three deliveries, made by the real product, which then stops. Alerting runs here
 * instead, at whatever time a test names. Each test starts with the deliveries skipped and no alerts.
 * `others` are more forms with a webhook and one delivery each, which are off until a test sets their rows.
 */
export function alertingOn(databaseName) {
  const world = {
    /** For the time that passes during a send. */
    clock: new ManualClock(),
    run: (statement) => world.database.query(statement),
    /** Three workers sweep and send at the same moment. */
    async at(time) {
      const now = typeof time === 'string' ? Date.parse(time) : time;
      await Promise.all(world.workers.map(({ raise, send }) => raise(now).then(() => send(now))));
      return world.mailbox.mails.length;
    },
    setRows(state, time, count = 3, destinationId = world.destinationId) {
      const at = typeof time === 'string' ? Date.parse(time) : time;
      const dueAt = state === 'retrying' ? at : null;
      return world.run(sql`
        update deliveries set state = ${state}, due_at = ${dueAt}, problem = ${toJson(HTTP_500)}, detail = 'It said: ada@example.com',
          queued_at = ${at}, budget_started_at = ${at}, changed_at = ${at}
        where id in (select id from deliveries where destination_id = ${destinationId} order by id limit ${count})`);
    },
    async setOthers(state, time, ...names) {
      for (const name of names) {
        const { id } = world.others[name];
        await world.run(sql`update destinations set enabled = true where id = ${id}`);
        await world.setRows(state, time, 1, id);
      }
    },
    async breakConnection(at, problem) {
      const id = newId();
      await world.run(sql`insert into connections (id, workspace_id, provider, label, sealed_credential, broken_at, problem, created_at)
        values (${id}, ${world.workspaceId}, 'google', 'Sales', '', ${at}, ${toJson(problem)}, ${at})`);
      await world.run(sql`update destinations set connection_id = ${id}`);
    },
    listed: async (hiddenFormIds) =>
      (await world.service.list({ ...world.actor, hiddenFormIds }, { limit: 50 })).items,
  };

  beforeAll(async () => {
    world.mailbox = await Mailbox.start();
    const instance = await HostedInstance.start('embedded', {
      WAYBILL_SECRET_KEY: 'a key for tests only, 32 characters or more',
      DATABASE_URL: databaseName === 'postgres' ? await newPostgresDatabase() : '',
    });
    world.instance = instance;
    const admin = await instance.signIn();
    world.workspaceId = (await admin.get('/session')).workspaces[0].id;
    world.actor = { workspaceId: world.workspaceId, userId: null, name: 'A test' };
    world.formId = await admin.createForm();
    const webhook = await admin.addWebhook(world.formId, 'http://127.0.0.1/hook', {
      name: 'CRM',
      paused: true,
    });
    world.destinationId = webhook.id;
    await Promise.all([1, 2, 3].map(() => admin.submit(world.formId)));
    world.others = {};
    const addOther = async (name, host) => {
      const formId = await admin.createForm({ name });
      const { id } = await admin.addWebhook(formId, `http://${host}/${name}?token=hush`, { paused: true });
      await admin.submit(formId);
      world.others[name] = { id, formId };
    };
    await addOther('Careers', '127.0.0.1');
    await addOther('Contact', '127.0.0.1');
    await addOther('Events', '127.0.0.1:81');
    await addOther('Foreign', '127.0.0.1');
    const foreign = await admin.post('/workspaces', { name: 'Another workspace' });
    await instance.sql(`update forms set workspace_id = '${foreign.id}' where name = 'Foreign'`);
    await instance.stopProcesses();

    const WAYBILL_DATA_DIR = join(instance.folder.path, 'data');
    const settings = new Settings({ ...instance.env, ...world.mailbox.env, WAYBILL_DATA_DIR });
    world.database = await Database.open(settings);
    world.workers = await Promise.all(
      [1, 2, 3].map(() => startWorker(settings, world.database, world.clock)),
    );
    world.service = world.workers[0].app.get(AlertsService);
    world.routes = world.workers[0].app.get(SecondRoutes);
  });

  beforeEach(async () => {
    world.mailbox.mails.length = 0;
    world.mailbox.confirm();
    world.mailbox.objection = () => undefined;
    await world.run(sql`update deliveries set state = 'skipped', due_at = null, changed_at = 0`);
    await world.run(sql`delete from alert_mails`);
    await world.run(sql`delete from alert_settings`);
    await world.run(sql`delete from alerts`);
    await world.run(sql`delete from second_routes`);
    await world.run(sql`update workspaces set time_zone = 'UTC'`);
    await world.run(sql`update forms set notification_email = null, restricted = false`);
    await world.run(
      sql`update destinations set enabled = (id = ${world.destinationId}), paused = false, connection_id = null`,
    );
  });

  afterAll(async () => {
    await Promise.all(world.workers?.map(({ app }) => app.close()) ?? []);
    await world.database?.close();
    await world.instance?.dispose();
    await world.mailbox?.stop();
  });
  return world;
}
