import { HostedInstance, MODES, startFailoverPair, startRedis, TcpProxy } from '@waybill/testing';
import { describe, it } from 'vitest';
import { formWithWebhook, ownProcesses, ownProduct } from './product.fixture';

async function readiness({ url }) {
  const response = await fetch(`${url}/readyz`);
  return { code: response.status, ...(await response.json()) };
}

describe.runIf(MODES.includes('scaled')).concurrent('api and worker', () => {
  it('with no worker, Activity says so and nothing claims success; all arrives once one starts', async (context) => {
    const { expect } = context;
    const { instance, admin } = await ownProduct('scaled', {}, context);
    const { formId, receiver, webhook, submit, rows } = await formWithWebhook(admin, {}, context);
    await instance.worker.stop();
    await admin.post(`/destinations/${webhook.id}/test`);
    await submit();

    expect(await admin.activity(formId)).toMatchObject({
      workerRunning: false,
      recent: [{ status: 'queued' }, { status: 'queued' }],
    });
    expect(await readiness(instance)).toMatchObject({ code: 200, status: 'degraded', workers: 'down' });

    await instance.add('worker');
    await expect.poll(rows).toMatchObject([{ status: 'delivered' }, { status: 'delivered' }]);
    expect(receiver.requests).toHaveLength(2);
    expect(await admin.activity(formId)).toMatchObject({ workerRunning: true });
  });

  it('a worker that is alive but cannot look for due rows does not count as running', async (context) => {
    const { expect } = context;
    const { instance } = await ownProduct('scaled', {}, context);
    await instance.sql('alter table deliveries rename to elsewhere');
    await expect.poll(() => readiness(instance.worker), { interval: 1000 }).toMatchObject({ sweep: 'down' });
    await expect
      .poll(() => readiness(instance.api), { interval: 1000 })
      .toMatchObject({ code: 200, status: 'degraded', workers: 'down' });

    await instance.sql('alter table elsewhere rename to deliveries');
    await expect.poll(() => readiness(instance.worker)).toMatchObject({ status: 'ok', sweep: 'up' });
  });

  it('a worker frozen past its lease cannot overwrite what another delivered', async (context) => {
    const { expect } = context;
    const { instance, admin } = await ownProduct('scaled', {}, context);
    await instance.separate('worker');
    const settings = { config: { timeoutSeconds: 30 } };
    const { receiver, submit, latest } = await formWithWebhook(admin, settings, context);
    receiver.hold();
    await submit();
    await expect.poll(() => receiver.held.size).toBe(1);
    instance.worker.signal('SIGSTOP');
    receiver.release(500);
    receiver.answer(200);

    await instance.add('worker');
    await expect.poll(latest, { interval: 250 }).toMatchObject({ status: 'delivered' });
    instance.worker.signal('SIGCONT');
    // A worker settles all that it holds before it exits.
    await instance.worker.untilItPrints(/"msg":"attempt"/);
    await instance.worker.stop();

    expect(await latest()).toMatchObject({ status: 'delivered', lastHttpStatus: 200, error: null });
    expect(receiver.keys).toEqual([receiver.keys[0], receiver.keys[0]]);
  });

  it('carry on while Redis is away and when it comes back empty', async (context) => {
    const { expect } = context;
    const { instance, admin } = await ownProcesses('scaled', {}, context);
    const { receiver, submit, card, latest } = await formWithWebhook(admin, { retry: 'persistent' }, context);
    receiver.answer(500);
    await submit();
    await expect.poll(latest).toMatchObject({ status: 'retrying' });

    await instance.redis.stop();
    await expect
      .poll(() => readiness(instance))
      .toMatchObject({ code: 200, status: 'degraded', redis: 'down' });
    receiver.answer(200);
    await submit();
    await expect.poll(card).toMatchObject({ status: 'healthy', deliveredCount: 2 });

    instance.redis = await startRedis(instance.redis.port);
    for (const started of [instance.api, instance.worker])
      await expect.poll(() => readiness(started)).toMatchObject({ status: 'ok', redis: 'up' });
    await submit();
    await expect.poll(card).toMatchObject({ status: 'healthy', deliveredCount: 3 });

    await instance.redis.stop();
    expect(await Promise.all([instance.api.stop(), instance.worker.stop()])).toEqual([0, 0]);

    await instance.startProcesses();
    await submit();
    await expect.poll(card).toMatchObject({ status: 'healthy', deliveredCount: 4 });
  });

  it('answer 503 while the database is cut off, and repeat nothing afterwards', async (context) => {
    const { expect } = context;
    const instance = await HostedInstance.prepare('scaled');
    const line = await TcpProxy.before(instance.env.DATABASE_URL);
    context.onTestFinished(() => instance.dispose().then(() => line.stop()));
    instance.env.DATABASE_URL = line.url;
    await instance.startProcesses();
    const admin = await instance.signIn();
    const { formId, receiver, webhook, submit, card } = await formWithWebhook(admin, {}, context);
    receiver.hold();
    await submit();
    await expect.poll(() => receiver.held.size).toBe(1);

    line.cut();
    receiver.release();
    const refused = await admin.trySubmit(formId);
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '2']);
    for (const started of [instance.api, instance.worker])
      expect(await readiness(started)).toMatchObject({ code: 503, database: 'down' });
    await expect.poll(() => instance.output).toContain(`"destinationId":"${webhook.id}","err"`);

    line.mend();
    await expect.poll(() => readiness(instance)).toMatchObject({ code: 200 });
    await submit();
    await expect.poll(card).toMatchObject({ status: 'healthy', deliveredCount: 2 });
    expect(receiver.requests).toHaveLength(2);
  });

  it('store and deliver again after a failover that led to a standby for a while', async (context) => {
    const { expect } = context;
    const pair = await startFailoverPair();
    const instance = await HostedInstance.start('scaled', { DATABASE_URL: pair.url });
    context.onTestFinished(() => instance.dispose().then(pair.stop));
    const admin = await instance.signIn();
    const { formId, receiver, submit, card } = await formWithWebhook(admin, {}, context);
    receiver.hold();
    await submit();
    await expect.poll(() => receiver.held.size).toBe(1);
    const statusesOf = async (count) =>
      (await Promise.all(Array.from({ length: count }, () => admin.trySubmit(formId)))).map(
        ({ status }) => status,
      );

    await pair.failOver(async () => {
      receiver.release();
      await Promise.all(Array.from({ length: 10 }, () => admin.request('GET', '/forms')));
      expect(await statusesOf(10)).toEqual(Array(10).fill(503));
      expect(await readiness(instance)).toMatchObject({ code: 503, database: 'down' });
    });

    // Not one may meet a connection to the standby.
    expect(await statusesOf(10)).toEqual(Array(10).fill(200));
    await expect.poll(card).toMatchObject({ status: 'healthy', deliveredCount: 11 });
    expect(receiver.requests).toHaveLength(11);
  });
});
