import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { MODES } from '@waybill/testing';
import { describe, it } from 'vitest';
import { formWithWebhook, ownProduct } from './product.fixture';

describe.each(MODES)('when Waybill stops, %s', (mode) => {
  it.concurrent('between the attempts of a failing delivery, there are still exactly five', async (context) => {
    const { expect } = context;
    const { instance, admin } = await ownProduct(mode, {}, context);
    const { receiver, submit, latest } = await formWithWebhook(admin, {}, context);
    receiver.answer(500);
    await submit();
    for (const attempts of [1, 3]) {
      await expect.poll(() => receiver.requests.length).toBeGreaterThanOrEqual(attempts);
      await instance.restart();
    }

    await expect.poll(latest).toMatchObject({ status: 'failed', attempts: 5, nextAttemptAt: null });
    expect(receiver.requests).toHaveLength(5);
  });

  it.concurrent('on SIGTERM, an attempt may finish; one that cannot is handed back and repeated', async (context) => {
    const { expect } = context;
    const { instance, admin } = await ownProduct(mode, { WAYBILL_SHUTDOWN_SECONDS: '3' }, context);
    await instance.separate('worker');
    const slow = await formWithWebhook(admin, {}, context);
    const stuck = await formWithWebhook(admin, { config: { timeoutSeconds: 30 } }, context);
    for (const { receiver, submit } of [slow, stuck]) {
      receiver.hold();
      await submit();
      await expect.poll(() => receiver.held.size).toBe(1);
    }

    const exited = instance.worker.stop();
    await instance.worker.untilItPrints(/stopping/);
    slow.receiver.release();
    expect(await exited).toBe(0);
    expect(await instance.sql('select id from deliveries where lease_token is not null')).toEqual([]);
    stuck.receiver.release();
    await instance.restart();

    await expect.poll(stuck.card).toMatchObject({ status: 'healthy' });
    expect(await slow.card()).toMatchObject({ status: 'healthy' });
    expect([slow, stuck].map(({ receiver }) => receiver.requests.length)).toEqual([1, 2]);
  });

  it.concurrent('on SIGTERM, a submission under way is stored, and its connection let go', async (context) => {
    const { expect } = context;
    const { instance, admin } = await ownProduct(mode, {}, context);
    await instance.separate('api');
    const submission = request(`${instance.url}/public/v1/forms/${await admin.createForm()}/submissions`, {
      method: 'POST',
      agent: new Agent({ keepAlive: true }),
      headers: { 'content-type': 'application/json', expect: '100-continue' },
    });
    await once(submission, 'continue');

    const exited = instance.api.stop();
    await expect.poll(() => fetch(`${instance.url}/healthz`).catch(() => 'refused')).toBe('refused');
    const answers = { email: 'ada@example.com' };
    submission.end(JSON.stringify({ sessionId: randomUUID(), phase: 'complete', answers }));
    const [reply] = await once(submission, 'response');
    expect([reply.resume().statusCode, await exited]).toEqual([200, 0]);
  });
});
