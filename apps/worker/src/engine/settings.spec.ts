import { sql } from '@waybill/database';
import { DestinationsService, RepairService, WebhooksService } from '@waybill/delivery';
import { MINUTE, SECOND } from '@waybill/domain';
import { SelectionService } from '@waybill/submissions';
import { DATABASES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { engineOn } from './engine.fixture';

const MANAGER = { mayConfigure: true };

describe.each(DATABASES)("a destination's settings, %s", (name) => {
  const world = engineOn(name);
  const { newWebhook, pass, workspaceId } = world;
  const listOf = (formId) => world.get(DestinationsService).list(workspaceId, formId, MANAGER);

  it("lift a rate limit's hold with a new address, and with nothing else", async () => {
    const { receiver, submit, change, card } = await newWebhook();
    receiver.answer(429, '', { 'retry-after': '3600' });
    await submit();
    await submit();
    receiver.answer(200);
    await change({ name: 'CRM', config: { timeoutSeconds: 5 } });
    await pass(MINUTE);
    expect(await card()).toMatchObject({ heldUntil: expect.any(String), waitingCount: 2 });

    await change({ config: { url: `${receiver.url}/another` } });
    expect(await card()).toMatchObject({ heldUntil: null, deliveredCount: 2 });
  });

  it('are not held by the old address when its answer comes after the change', async () => {
    const { receiver, submit, change, card } = await newWebhook();
    let answer;
    receiver.behaviour = (response) =>
      (answer = () => response.writeHead(429, { 'retry-after': '3600' }).end());
    const submitted = submit();
    await expect.poll(() => answer).toBeDefined();
    const next = await world.newReceiver();
    const changed = change({ config: { url: next.url } });
    await expect.poll(async () => (await card()).label).toBe(new URL(next.url).host);
    answer();
    await Promise.all([submitted, changed]);
    await expect.poll(async () => (await card()).lastError).toContain('429');
    await pass(2 * SECOND);
    expect(await card()).toMatchObject({ status: 'healthy', deliveredCount: 1 });
  });

  it('take null for the default concurrency, and refuse a change to a config that was replaced', async () => {
    const { formId, change } = await newWebhook({ concurrency: 2 });
    const [{ configVersion }] = await listOf(formId);
    expect(await change({ concurrency: null })).toMatchObject({ concurrency: 16, configVersion });
    const replace = (timeoutSeconds) =>
      change({ config: { timeoutSeconds }, ifConfigVersion: configVersion });
    const results = await Promise.allSettled([replace(5), replace(6)]);
    expect(results.map(({ reason }) => reason?.status).sort()).toEqual([409, undefined]);
  });

  it('give two webhooks on one host different labels, the same in every place', async () => {
    const first = await newWebhook();
    const { formId, receiver } = first;
    const second = await newWebhook({ formId, receiver });
    const submissionId = await first.submit();
    const { host } = new URL(receiver.url);
    const places = [
      await listOf(formId),
      [await first.card(), await second.card()],
      [await first.detail(), await second.detail()],
      await world.get(SelectionService).resendTargets(workspaceId, submissionId),
      (await world.get(WebhooksService).inventory(world.actor, { limit: 50 })).items,
    ];
    for (const place of places) expect(place.map(({ label }) => label)).toEqual([host, `${host} (2)`]);
    const lastPage = { limit: 1, cursor: second.id };
    expect((await world.get(WebhooksService).inventory(world.actor, lastPage)).items[0].label).toBe(
      `${host} (2)`,
    );
  });

  it('are listed when damaged, and can be entered again for the waiting deliveries', async () => {
    const { id, formId, receiver, submit, change, card } = await newWebhook();
    await newWebhook({ formId });
    await world.query(sql`update destinations set sealed_config = 'v1' where id = ${id}`);
    await submit();
    await pass(MINUTE);
    expect(await listOf(formId)).toMatchObject([{ config: null }, { config: { timeoutSeconds: 10 } }]);
    expect(await change({ name: 'CRM' })).toMatchObject({ label: 'CRM', config: null });
    await expect(world.get(WebhooksService).rotateSecret(world.actor, id)).rejects.toMatchObject({
      status: 409,
    });

    expect(await change({ config: { url: receiver.url } })).toMatchObject({
      secret: expect.stringMatching(/^whsec_/),
    });
    await expect(change({ config: {}, secret: 'another' })).rejects.toMatchObject({ status: 400 });
    await world.get(RepairService).retryDestination(world.actor, id);
    await pass(SECOND);
    expect(await card()).toMatchObject({ status: 'healthy', deliveredCount: 1 });
  });
});
