// The schedule in real time, with each mode's own timers. The rest of its rules are tested on a manual clock, in
// apps/worker.
import { MODES } from '@waybill/testing';
import { describe, it } from 'vitest';
import { formWithWebhook, sharedProduct } from './product.fixture';

describe.concurrent.each(MODES)('attempts, %s', (mode) => {
  const product = sharedProduct(mode);
  const prepare = (context, settings = {}) => formWithWebhook(product.admin, settings, context);

  it('end after five on Standard, never early, and "Retry now" starts afresh once', async (context) => {
    const { expect } = context;
    const { receiver, webhook, submit, card, latest } = await prepare(context);
    receiver.answer(500, 'out of order');
    await submit();
    await expect.poll(card).toMatchObject({ status: 'retry_scheduled', waitingCount: 1 });
    await expect.poll(card).toMatchObject({ status: 'needs_attention', failedCount: 1, waitingCount: 0 });
    expect(await latest()).toMatchObject({
      attempts: 5,
      lastHttpStatus: 500,
      nextAttemptAt: null,
      error: expect.stringContaining('out of order'),
    });
    const times = receiver.requests.map(({ at }) => at);
    expect(times).toHaveLength(5);
    [900, 1800, 3600, 7200].forEach((least, i) =>
      expect(times[i + 1] - times[i]).toBeGreaterThanOrEqual(least),
    );

    receiver.answer(200);
    await Promise.all([1, 2].map(() => product.admin.post(`/destinations/${webhook.id}/retry`)));
    await expect.poll(card).toMatchObject({ status: 'healthy', deliveredCount: 1 });
    expect(receiver.keys).toEqual(Array(6).fill(receiver.keys[0]));
  });

  it('go on after a timeout, and after the wait that a rate limit asks for', async (context) => {
    const { receiver, submit, latest } = await prepare(context, { config: { timeoutSeconds: 1 } });
    receiver.behaviour = (response) => {
      const { length } = receiver.requests;
      if (length > 1) response.writeHead(length === 2 ? 429 : 200, { 'retry-after': '3' }).end();
    };
    await submit();

    await context.expect.poll(latest).toMatchObject({
      status: 'delivered',
      transcript: [
        { error: context.expect.stringContaining('Timed out') },
        { httpStatus: 429 },
        { httpStatus: 200 },
      ],
    });
    context.expect(receiver.requests[2].at - receiver.requests[1].at).toBeGreaterThanOrEqual(3000);
  });
});
