import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Mode } from '@waybill/testing';
import type { Figure } from '../figures';
import { LARGE_ANSWERS } from '../respondents';
import { Stage } from '../stage';
import { strain, WATCHED } from '../strain';

type Case = (stage: Stage) => Promise<Figure[]>;

const times = <Item>(count: number, make: (i: number) => Item) =>
  Array.from({ length: count }, (_, i) => make(i));

const backlog: Case = async (stage) => {
  const { admin, sink, respondents } = stage;
  const formId = await stage.newForm();
  const webhooks = await Promise.all(
    times(30, () => admin.addWebhook(formId, sink.urlFor(200), { paused: true })),
  );
  await respondents.submitLarge(formId, 20);
  return strain(stage, '20 responses of 1 MB to 30 webhooks', () =>
    Promise.all([sink.rateOfNext(600), ...webhooks.map(({ id }) => stage.setPaused(id, false))]),
  );
};

const fanOut: Case = async (stage) => {
  const { admin, sink, respondents, instance } = stage;
  const formId = await stage.newForm();
  for (let i = 0; i < 250; i++)
    await admin.addWebhook(formId, sink.urlFor(200), { config: { timeoutSeconds: 3 } });
  const figures = await strain(stage, 'One response of 1 MB to 250 webhooks', async () => {
    await respondents.submitLarge(formId, 1);
    await stage.untilDrained();
  });
  const repeated = await instance.sql('select 1 from deliveries where attempts > 1');
  return [
    ...figures,
    { work: '… tried again', unit: 'rows', measured: repeated.length, target: { atMost: 0 } },
  ];
};

const pastResponses: Case = async (stage) => {
  const { admin, sink, respondents } = stage;
  const formId = await stage.newForm();
  await respondents.submitLarge(formId, 120);
  const { id } = await admin.addWebhook(formId, sink.urlFor(0));
  const sending = await strain(stage, '"Send past responses" over 120 of 1 MB', () =>
    Promise.all([sink.rateOfNext(120), admin.post(`/destinations/${id}/backfill`)]),
  );
  await respondents.submitLarge(formId, 380);
  await stage.untilDrained();
  return [
    ...sending,
    ...(await strain(stage, 'Deleting a form with 500 of 1 MB', () => admin.delete(`/forms/${formId}`))),
  ];
};

const posts: Case = async (stage) => {
  const { formId } = await stage.hook();
  const { admin } = stage;
  const post = () => admin.submit(formId, { answers: LARGE_ANSWERS });
  const atOnce = await strain(stage, '60 posts of 1 MB at once', () => Promise.all(times(60, post)));

  const head = `POST /public/v1/forms/${formId}/submissions HTTP/1.1\r\nhost: waybill\r\ncontent-type: application/json`;
  const mostOfOne = Buffer.from(`${head}\r\ncontent-length: 1000000\r\n\r\n${' '.repeat(990_000)}`);
  let waitedMs = 0;
  const stalled = await strain(stage, '300 uploads of 1 MB that stall', async () => {
    const sockets = times(300, () =>
      connect(Number(stage.instance.env.PORT), '127.0.0.1').on('error', () => undefined),
    );
    await Promise.all(sockets.map((socket) => once(socket, 'connect').then(() => socket.write(mostOfOne))));
    await sleep(3000);
    const started = performance.now();
    await post();
    waitedMs = performance.now() - started;
    await sleep(10_000);
    for (const socket of sockets) socket.destroy();
  });
  return [...atOnce, ...stalled, { work: '… a post of 1 MB beside them', unit: 'ms', measured: waitedMs }];
};

const rules: Case = async (stage) => {
  const { admin, sink, respondents } = stage;
  const formId = await stage.newForm();
  const rule = (i: number) => ({ type: 'answer', key: 'message', operator: 'contains', value: `é${i}é` });
  const conditions = times(10, (group) => ({
    type: 'any',
    conditions: times(50, (i) => rule(50 * group + i)),
  }));
  await admin.addWebhook(formId, sink.urlFor(0), { condition: { type: 'any', conditions } });
  return strain(stage, '99,000 characters against 500 rules', async () => {
    // The first is the worst case for a plain search, and the second for an index.
    const varied = times(99_000, (i) => String.fromCodePoint(0x4e00 + ((i * i) % 19_997))).join('');
    for (const message of ['É'.repeat(99_000), varied])
      await respondents.submit(formId, undefined, { message });
  });
};

const options: Case = (stage) => {
  const { admin } = stage;
  const values = times(1000, (i) => i.toString(36));
  const steps = [
    { fields: times(200, (i) => ({ key: `q${i}`, type: 'dropdown', label: 'Q', options: values })) },
  ];
  return strain(stage, 'Creating 200 fields of 1,000 options', () =>
    admin.post('/forms', { name: 'Large', steps }),
  );
};

/** The largest input that is allowed, with a heap of 256 MB. */
export async function* large(mode: Mode): AsyncGenerator<Figure> {
  for (const each of [rules, options, posts, backlog, fanOut, pastResponses])
    yield* await Stage.use(mode, each, WATCHED);
}
