import { setTimeout as sleep } from 'node:timers/promises';
import { seedResponses, type Mode } from '@waybill/testing';
import { percentile, type Figure } from '../figures';
import { Stage } from '../stage';
import { strain, WATCHED } from '../strain';
import { timeSubmission } from './latency';
import { addWebhooks } from './wide';

async function withFailures(stage: Stage, count: number, answerAfterMs: number): Promise<string> {
  const hooked = await stage.hook(answerAfterMs, { config: { triggerOn: ['partial', 'complete'] } });
  await seedResponses(stage.instance, { ...hooked, count, failedWhere: 'true' });
  return hooked.formId;
}

/** Asks for the count, retries everything, and waits until the workers have parked it all. */
async function countAndRetry(stage: Stage, name: string, rows: number): Promise<Figure[]> {
  const { admin } = stage;
  const parked = async () => (await admin.get<{ total: number }>('/activity/recovery')).total;
  return [
    ...(await strain(stage, `${name}: the count`, () =>
      admin.post('/activity/preview', { action: 'retry' }),
    )),
    ...(await strain(stage, `${name}: the reply to Retry`, () => admin.post('/activity/retry'))),
    ...(await strain(stage, `${name}: parking the rest`, async () => {
      while ((await parked()) < rows) await sleep(500);
    })),
  ];
}

async function fortyForms(stage: Stage): Promise<Figure[]> {
  const { admin, sink } = stage;
  for (let form = 0; form < 40; form++) await withFailures(stage, 10, 200);
  const figures = await strain(stage, '400 failed behind 40 forms, to a host of 200 ms', async () => {
    await admin.post('/activity/retry');
    await stage.untilDrained();
  });
  return [...figures, { work: '… repeats', unit: '', measured: sink.count - 400, target: { atMost: 0 } }];
}

async function manyDestinations(stage: Stage): Promise<Figure[]> {
  const { admin, instance } = stage;
  await addWebhooks(stage, 6000);
  await instance.sql(`update deliveries set state = 'failed', due_at = null`);
  await instance.sql('update destinations set paused = false');
  const figures = await countAndRetry(stage, '6,000 destinations', 6000);
  for (const action of ['persistent', 'pause', 'resume'])
    figures.push(
      ...(await strain(stage, `6,000 destinations: ${action}`, () => admin.post(`/activity/${action}`))),
    );
  return figures;
}

async function deepBacklog(stage: Stage): Promise<Figure[]> {
  const { instance, sink } = stage;
  const formId = await withFailures(stage, 100_000, 0);
  if (instance.mode === 'scaled') await instance.sql('vacuum analyze');
  const figures = await countAndRetry(stage, '100,000 failed', 100_000);
  await sink.rateOfNext(300);
  const rate = await sink.rateOfNext(1000);
  const waits: number[] = [];
  for (let i = 0; i < 50; i++) waits.push((await timeSubmission(stage, formId)).arrival);
  return [
    ...figures,
    { work: '… sent at full pace', unit: '/s', measured: rate },
    { work: '… a new response to the same webhook, median', unit: 'ms', measured: percentile(waits, 0.5) },
  ];
}

/** A workspace-wide Retry, with a heap of 256 MB. */
export async function* recovery(mode: Mode): AsyncGenerator<Figure> {
  for (const work of [fortyForms, manyDestinations, deepBacklog]) yield* await Stage.use(mode, work, WATCHED);
}
