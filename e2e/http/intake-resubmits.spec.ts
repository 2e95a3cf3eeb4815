import { randomUUID } from 'node:crypto';
import { MODES } from '@waybill/testing';
import { describe, it } from 'vitest';
import { ADA, BOTH_PHASES, productWithTwoDoors, responses, sessionOf, times } from './intake.fixture';
import { formWithWebhook } from './product.fixture';

const messages = (receiver) => receiver.bodies.map(({ data }) => data.message);

describe.each(MODES)('a session that submits again, %s', (mode) => {
  const product = productWithTwoDoors(mode);
  const resume = ({ id }) => product.admin.patch(`/destinations/${id}`, { paused: false });
  const age = (id, minutes) =>
    product.instance.sql(
      `update submissions set completed_at = completed_at - ${minutes * 60_000} where id = '${id}'`,
    );

  it.concurrent('updates one submission, and a late partial changes nothing', async (context) => {
    const { expect } = context;
    const { formId, submit, rows } = await formWithWebhook(product.admin, BOTH_PHASES, context);
    const send = sessionOf(submit);
    const id = await send('draft', 'partial');
    expect(await responses(product.admin, formId)).toMatchObject([{ id, phase: 'partial' }]);
    expect(await send(undefined)).toBe(id);
    expect(await send('late', 'partial')).toBe(id);

    const stored = await responses(product.admin, formId);
    expect(stored.map(({ phase, answers }) => [phase, answers])).toEqual([['complete', ADA]]);
    expect((await rows()).map(({ event }) => event).sort()).toEqual(['complete', 'partial']);
  });

  it.concurrent('replaces a pending delivery, and does not repeat a delivered one', async (context) => {
    const { expect } = context;
    const hook = await formWithWebhook(product.admin, { paused: true }, context);
    const send = sessionOf(hook.submit);
    await send('first');
    await send('second');
    await resume(hook.webhook);
    await expect.poll(hook.rows).toMatchObject([{ status: 'delivered' }]);
    await send('third');

    expect(await hook.rows()).toMatchObject([{ status: 'delivered', attempts: 1 }]);
    expect(messages(hook.receiver)).toEqual(['second']);
    expect(await responses(product.admin, hook.formId)).toMatchObject([{ answers: { message: 'third' } }]);
  });

  it.concurrent('lets an attempt in flight keep its answers; the next takes the new', async (context) => {
    const { expect } = context;
    const { receiver, submit, rows, latest } = await formWithWebhook(product.admin, {}, context);
    const send = sessionOf(submit);
    receiver.hold();
    await send('old');
    await expect.poll(() => receiver.held.size).toBe(1);
    await send('new');
    receiver.release(500);
    receiver.answer(200);

    await expect.poll(rows).toMatchObject([{ status: 'delivered', attempts: 2 }]);
    expect(messages(receiver)).toEqual(['old', 'new']);
    expect(new Set(receiver.keys).size).toBe(1);
    const transcript = JSON.stringify((await latest()).transcript);
    for (const { body } of receiver.requests) expect(transcript).toContain(JSON.stringify(body));
  });

  it.concurrent('keeps the bytes when only repeated, and queues a failed delivery afresh', async (context) => {
    const { expect } = context;
    const { receiver, webhook, submit, rows } = await formWithWebhook(product.admin, {}, context);
    const send = sessionOf(submit);
    receiver.hold();
    await send('old');
    await expect.poll(() => receiver.held.size).toBe(1);
    await send('old');
    await product.instance.sql(
      `update deliveries set attempts_used = 4 where destination_id = '${webhook.id}'`,
    );
    receiver.release(500);
    await expect.poll(rows).toMatchObject([{ status: 'failed', attempts: 2 }]);
    expect(receiver.requests[1].body).toBe(receiver.requests[0].body);

    receiver.answer(200);
    await times(10, () => send('new'));
    await expect.poll(rows).toMatchObject([{ status: 'delivered', attempts: 3 }]);
    expect(messages(receiver)).toEqual(['old', 'old', 'new']);
    expect(new Set(receiver.keys).size).toBe(1);
  });

  it.concurrent("follows a destination's condition as the answers change", async (context) => {
    const { expect } = context;
    const condition = { type: 'answer', key: 'message', operator: 'contains', value: 'buy' };
    const hook = await formWithWebhook(product.admin, { paused: true, condition }, context);
    const send = sessionOf(hook.submit);
    await send('browsing');
    expect(await hook.rows()).toEqual([]);
    await send('buy one');
    await send('never mind');
    expect(await hook.rows()).toMatchObject([{ status: 'skipped' }]);
    await send('buy two');
    await resume(hook.webhook);
    await expect.poll(hook.rows).toMatchObject([{ status: 'delivered' }, { status: 'skipped' }]);
    expect(messages(hook.receiver)).toEqual(['buy two']);
  });

  it.concurrent('in a race of both phases at both doors, ends with the stored answers sent once', async (context) => {
    const { expect } = context;
    const { admin, doors } = product;
    const { formId, receiver, webhook, rows } = await formWithWebhook(admin, { paused: true }, context);
    const sessions = Array.from({ length: 12 }, () => randomUUID());
    const ids = await times(12 * 10, (i) => {
      const round = Math.floor(i / 12);
      // The doors meet the sessions in opposite orders, which is how batches would deadlock.
      const sessionId = sessions[round % 2 ? 11 - (i % 12) : i % 12];
      const phase = round % 3 ? 'complete' : 'partial';
      return doors[round % 2].submit(formId, {
        sessionId,
        phase,
        answers: { ...ADA, message: `${phase} ${i}` },
      });
    });
    const stored = await responses(admin, formId);
    expect(stored.map(({ id }) => id).sort()).toEqual([...new Set(ids)].sort());
    expect(stored).toMatchObject(
      sessions.map(() => ({ phase: 'complete', answers: { message: expect.stringMatching(/^complete/) } })),
    );

    await resume(webhook);
    await expect.poll(rows).toMatchObject(sessions.map(() => ({ status: 'delivered' })));
    expect(messages(receiver).sort()).toEqual(stored.map(({ answers }) => answers.message).sort());
  });

  it.concurrent('is delivered once while resubmits race the worker', async (context) => {
    const { expect } = context;
    const { formId, receiver, rows } = await formWithWebhook(product.admin, {}, context);
    const sessionId = randomUUID();
    await times(30, (i) =>
      product.doors[i % 2].submit(formId, { sessionId, answers: { ...ADA, message: `${i}` } }),
    );
    await expect.poll(rows).toMatchObject([{ status: 'delivered' }]);
    expect(receiver.requests).toHaveLength(1);
  });

  it.concurrent('gets a 409 from one hour after its first complete', async ({ expect }) => {
    const formId = await product.admin.createForm();
    const send = sessionOf((request) => product.admin.trySubmit(formId, request));
    const { submissionId } = (await send('first')).body;
    await age(submissionId, 57);
    expect((await send('second')).status).toBe(200);
    await age(submissionId, 3);

    expect(await send('third')).toMatchObject({
      status: 409,
      body: { detail: expect.stringContaining('new sessionId') },
    });
    // A client that only missed the reply changes nothing, and must not be sent to make a duplicate.
    expect(await send('second')).toMatchObject({ status: 200, body: { submissionId } });
    expect(await responses(product.admin, formId)).toMatchObject([{ answers: { message: 'second' } }]);
  });

  it.concurrent('is a new submission in another form, or once the first is deleted', async ({ expect }) => {
    const { admin } = product;
    const [one, other] = await times(2, () => admin.createForm());
    const request = { sessionId: randomUUID() };
    const ids = [await admin.submit(one, request), await admin.submit(other, request)];
    await admin.delete(`/submissions/${ids[0]}`);
    ids.push(await admin.submit(one, request));
    expect(new Set(ids).size).toBe(3);
  });
});
