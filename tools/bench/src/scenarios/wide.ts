import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { newPostgresDatabase, seedResponses, TcpProxy, type Mode } from '@waybill/testing';
import { percentile, type Figure } from '../figures';
import { Stage } from '../stage';
import { strain, WATCHED } from '../strain';

const A_FORM = 250;

/** Paused, with one row each. All but each form's first are copied by SQL, which is quicker. */
export async function addWebhooks(stage: Stage, count: number): Promise<void> {
  const columns =
    'form_id, kind, enabled, paused, retry, concurrency, triggers, sealed_config, hanging, created_at';
  for (let added = 0; added < count; added += A_FORM) {
    const { formId, destinationId } = await stage.hook(200, { paused: true });
    const id = `'${randomUUID().slice(0, 32)}' || (1000 + n)`;
    await stage.instance.sql(`
      with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${A_FORM - 1})
      insert into destinations (id, key_index, ${columns})
      select ${stage.instance.env.DATABASE_URL ? `cast(${id} as uuid)` : id}, n, ${columns}
      from destinations cross join numbers where id = '${destinationId}'`);
    await stage.respondents.submit(formId);
  }
}

/** Meanwhile another form takes five submissions a second, and any refusal ends the run. */
async function dueTogether(stage: Stage, count: number, name: string): Promise<Figure[]> {
  const { instance, sink, respondents } = stage;
  await addWebhooks(stage, count);
  const other = await stage.newForm();
  const replies: number[] = [];
  const figures = await strain(stage, name, async () => {
    await instance.sql('update destinations set paused = false');
    while (sink.count < count) {
      const started = performance.now();
      await respondents.submit(other);
      replies.push(performance.now() - started);
      await sleep(200);
    }
    await stage.untilDrained();
  });
  return [
    ...figures,
    { work: '… repeats', unit: '', measured: sink.count - count, target: { atMost: 0 } },
    { work: "… another form's reply, p99", unit: 'ms', measured: percentile(replies, 0.99) },
  ];
}

async function manyWebhooks(stage: Stage): Promise<Figure[]> {
  return [
    ...(await dueTogether(stage, 6000, '6,000 webhooks of 200 ms due together')),
    ...(await strain(stage, 'Listing 6,000 webhooks', () => stage.admin.get('/webhooks'))),
  ];
}

/** One `serve`, so that intake and delivery draw on the same process's connections. */
async function distantDatabase(): Promise<Figure[]> {
  const line = await TcpProxy.before(await newPostgresDatabase(), { roundTripMs: 20 });
  const work = (stage: Stage) => dueTogether(stage, 500, '500 due together, PostgreSQL 20 ms away');
  return Stage.use('embedded', work, { ...WATCHED, DATABASE_URL: line.url }).finally(() => line.stop());
}

async function deepBacklogs(stage: Stage): Promise<Figure[]> {
  const { admin, instance, respondents, sink } = stage;
  const hooked = await stage.hook(0, { retry: 'persistent', paused: true });
  const { formId, destinationId } = hooked;
  await seedResponses(instance, { ...hooked, count: 600_000, failedWhere: 'true' });
  const some = (count: number) => `id in (select id from deliveries order by id limit ${count})`;
  // They have been brought forward as often as they can be, so a success finds none to move.
  await instance.sql(`update deliveries set state = 'retrying', due_at = ${Date.now() + 3_000_000},
    times_brought_forward = 12, budget_started_at = ${Date.now()} where ${some(100_000)}`);
  const receipts = await admin.addWebhook(formId, sink.urlFor(0), { enabled: false });
  await instance.sql(`insert into receipts (submission_id, destination_id, event, resend, delivered)
    select submission_id, '${receipts.id}', event, 0, true from deliveries where ${some(300_000)}`);
  if (instance.mode === 'scaled') await instance.sql('vacuum analyze');
  await stage.setPaused(destinationId, false);

  const tenTimes = async (work: () => Promise<unknown>) => {
    for (let i = 0; i < 10; i++) await work();
  };
  return [
    ...(await strain(stage, 'Activity and the forms list, ten times, with 500,000 failed', () =>
      tenTimes(() => admin.activity(formId).then(() => admin.get('/forms'))),
    )),
    ...(await strain(stage, 'Ten successes on Persistent beside 100,000 waiting', () =>
      tenTimes(() => Promise.all([sink.arrivalOf(`count ${sink.count + 1}`), respondents.submit(formId)])),
    )),
    ...(await strain(stage, 'Removing a destination with 300,000 receipts', () =>
      admin.delete(`/destinations/${receipts.id}`),
    )),
    ...(await strain(stage, 'Asking to dismiss 500,000', () =>
      admin.post(`/destinations/${destinationId}/dismiss`),
    )),
  ];
}

/** Many destinations, and long backlogs, with a heap of 256 MB. */
export async function* wide(mode: Mode): AsyncGenerator<Figure> {
  yield* await Stage.use(mode, manyWebhooks, WATCHED);
  if (mode === 'scaled') yield* await distantDatabase();
  yield* await Stage.use(mode, deepBacklogs, WATCHED);
}
