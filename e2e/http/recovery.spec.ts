import { MODES, SEEDED_FORM, seedResponses } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { sharedProduct, startReceiver } from './product.fixture';

const FORMS = 40;
const EACH = 2;

// Scaled where possible, as the pace must hold across workers. The engine's tests cover both databases.
describe('an outage behind 40 forms', () => {
  const product = sharedProduct(MODES.at(-1));

  it('is repaired by one call, without a flood, a repeat or a wait for new responses', async () => {
    const { admin, instance } = product;
    if (instance.mode === 'scaled') await instance.add('worker');
    const receiver = await startReceiver();
    const formIds = await Promise.all(
      Array.from({ length: FORMS }, async (_, n) => {
        const formId = await admin.createForm(SEEDED_FORM);
        const { id } = await admin.addWebhook(formId, `${receiver.url}/${n}`, {
          config: { timeoutSeconds: 30 },
        });
        await seedResponses(instance, { formId, destinationId: id, count: EACH, failedWhere: 'true' });
        return formId;
      }),
    );
    const { groups } = await admin.get('/activity/summary');
    expect(groups).toHaveLength(1);
    const scope = { group: groups[0].id };
    expect(await admin.post('/activity/preview', { action: 'retry', ...scope })).toMatchObject({
      deliveries: FORMS * EACH,
      destinations: FORMS,
      forms: FORMS,
    });

    receiver.hold();
    await Promise.all([1, 2].map(() => admin.post('/activity/retry', scope)));
    await expect.poll(() => receiver.held.size).toBe(4);

    let [open, peak] = [0, 0];
    receiver.behaviour = (response) => response.end();
    await admin.submit(formIds[0], { answers: { name: 'Newcomer' } });
    await expect.poll(() => receiver.requests.at(-1).body).toContain('Newcomer');
    expect(await admin.get('/activity/recovery')).toMatchObject({
      running: true,
      total: FORMS * EACH,
      remaining: FORMS * EACH - 4,
    });

    receiver.release();
    receiver.behaviour = (response) => {
      peak = Math.max(peak, ++open);
      setTimeout(() => (open--, response.end()), 50);
    };
    await expect.poll(() => receiver.keys.length, { timeout: 30_000 }).toBe(FORMS * EACH + 1);
    await expect.poll(async () => (await admin.get('/activity/summary')).groups).toEqual([]);
    expect(new Set(receiver.keys).size).toBe(receiver.keys.length);
    expect(peak).toBeLessThanOrEqual(10);
  }, 60_000);

  it.each([
    [{ destinationId: 'all' }, 'destinationId'],
    [{ destinationIds: [] }, 'Name at least one destination'],
    [{ since: 'yesterday' }, 'Enter a time such as'],
    [{ since: '2026-02-30' }, 'Enter a time such as'],
  ])('refuses %j, which must not mean everything', async (body, words) => {
    expect(await product.admin.request('POST', '/activity/retry', body)).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(words) },
    });
  });
});
