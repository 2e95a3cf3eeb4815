import { randomUUID } from 'node:crypto';
import { sql } from '@waybill/database';
import { RepairService } from '@waybill/delivery';
import { AddressGuard } from '@waybill/destinations';
import { DAY, HOUR, MINUTE, SECOND } from '@waybill/domain';
import { DATABASES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { BOTH_PHASES, engineOn } from './engine.fixture';

describe.each(DATABASES)('attempts, %s', (name) => {
  const world = engineOn(name);
  const { clock, newWebhook, pass, sweep } = world;

  /** Answers as the function says, and returns when each request came. */
  function timed(receiver, answer) {
    const times = [];
    receiver.behaviour = (response, request) => {
      times.push(clock.now());
      response.writeHead(...answer(request)).end('out of order');
    };
    return times;
  }
  const waitsOf = (times) => times.slice(1).map((time, i) => time - times[i]);

  it('end after five on Standard, each on time, and "Retry now" starts afresh once', async () => {
    const { id, receiver, submit, card, detail } = await newWebhook();
    const times = timed(receiver, () => [500]);
    await submit();
    expect(await card()).toMatchObject({ status: 'retry_scheduled', waitingCount: 1 });
    await pass(HOUR);

    expect(await card()).toMatchObject({ status: 'needs_attention', failedCount: 1, waitingCount: 0 });
    expect(await detail()).toMatchObject({ attempts: 5, lastHttpStatus: 500, nextAttemptAt: null });
    expect(waitsOf(times)).toEqual(
      [1, 2, 4, 8].map((seconds) =>
        expect.toSatisfy((wait) => Math.abs(wait - seconds * SECOND) <= seconds * 100),
      ),
    );

    receiver.answer(200);
    await Promise.all([1, 2].map(() => world.get(RepairService).retryDestination(world.actor, id)));
    await world.live(MINUTE);
    expect(await card()).toMatchObject({ status: 'healthy', deliveredCount: 1 });
    expect(receiver.keys).toEqual(Array(6).fill(receiver.keys[0]));
  });

  it('go on for 72 hours on Persistent', async () => {
    const { receiver, submit, detail } = await newWebhook({ retry: 'persistent' });
    const times = timed(receiver, () => [503]);
    await submit();
    await pass(4 * DAY);
    expect(await detail()).toMatchObject({ status: 'failed', attempts: times.length });
    expect(Math.floor((times.at(-1) - times[0]) / HOUR)).toBe(72);
  });

  it('name DNS as the cause until the name resolves', async () => {
    const { receiver, submit, change, detail } = await newWebhook();
    let failures = 2;
    world.get(AddressGuard).resolve = async () => {
      if (failures-- > 0) throw Object.assign(new Error('getaddrinfo ENOTFOUND'), { code: 'ENOTFOUND' });
      return [{ address: '127.0.0.1', family: 4 }];
    };
    await change({ config: { url: receiver.url.replace('127.0.0.1', 'flaky.test') } });
    await submit();
    await pass(MINUTE);

    const dns = 'Name not found: DNS gave no address for flaky.test.';
    expect(await detail()).toMatchObject({
      status: 'delivered',
      attempts: 3,
      transcript: [{ error: dns }, { error: dns }, { error: null }],
    });
  });

  it.for([
    ['90', () => '90'],
    ['an HTTP date', () => new Date(Date.now() + 92_000).toUTCString()],
  ])('are all held back by a Retry-After of %s', async ([, header]) => {
    const { receiver, submit, card, rows } = await newWebhook();
    timed(receiver, () => [429, { 'retry-after': header() }]);
    const askedAt = clock.timeOfDay();
    await submit();
    expect(await card()).toMatchObject({ heldUntil: expect.any(String) });
    await submit();
    const waits = (await rows()).map((row) => Date.parse(row.nextAttemptAt) - askedAt);
    expect(waits).toHaveLength(2);
    expect(Math.min(...waits)).toBeGreaterThanOrEqual(90_000);

    receiver.answer(200);
    await pass(89 * SECOND);
    await sweep();
    expect(receiver.requests).toHaveLength(1);
    await pass(3 * SECOND);
    expect(await card()).toMatchObject({ status: 'healthy', deliveredCount: 2 });
  });

  it('are not used up by a rate limit', async () => {
    const { receiver, submit, detail } = await newWebhook();
    timed(receiver, () => [receiver.requests.length <= 6 ? 429 : 200, { 'retry-after': '1' }]);
    await submit();
    await pass(MINUTE);
    expect(await detail()).toMatchObject({ status: 'delivered', attempts: 7 });
  });

  it('back off from a receiver that asks for a second for ever, and speed up when it relents', async () => {
    const { receiver, submitMany, change, card } = await newWebhook({ paused: true });
    const times = timed(receiver, () => [429, { 'retry-after': '1' }]);
    await submitMany(100);
    await change({ paused: false });
    await pass(2 * HOUR);
    // Two full windows, and then one at a time.
    expect(times.length).toBeLessThanOrEqual(2 * 16 + 10 + 24);
    expect(waitsOf(times).slice(-3)).toEqual(Array(3).fill(5 * MINUTE));

    receiver.answer(200);
    await pass(5 * MINUTE);
    expect(await card()).toMatchObject({ status: 'healthy', deliveredCount: 100 });
  });

  it('back off from one response that is always limited, while the others arrive', async () => {
    const { receiver, submit, card, detail } = await newWebhook();
    timed(receiver, ({ body }) => [body.includes('Unwanted') ? 429 : 200, { 'retry-after': '1' }]);
    const unwanted = await submit({ answers: { message: 'Unwanted' } });
    for (let i = 0; i < 40; i++) await submit().then(() => pass(3 * SECOND));
    expect(await card()).toMatchObject({ deliveredCount: 40, waitingCount: 1 });
    expect((await detail(unwanted)).attempts).toBeLessThanOrEqual(10);
  });

  it('follow the schedule when Retry-After is unreadable', async () => {
    const { receiver, submit, card } = await newWebhook();
    receiver.answer(429, '', { 'retry-after': 'soon' });
    await submit();
    await pass(MINUTE);
    expect(await card()).toMatchObject({ status: 'needs_attention', heldUntil: null });
    expect(receiver.requests).toHaveLength(5);
  });

  it('on Persistent are brought forward when the receiver accepts another', async () => {
    const { receiver, submit, card, detail } = await newWebhook({ retry: 'persistent' });
    receiver.answer(503);
    await submit();
    expect(await detail()).toMatchObject({ status: 'retrying', attempts: 1 });
    // As if it had been failing for hours: the next wait is the longest.
    await world.query(sql`update deliveries set attempts_used = 20`);
    await pass(2 * SECOND);
    expect(Date.parse((await card()).nextAttemptAt) - clock.timeOfDay()).toBeGreaterThan(50 * MINUTE);

    receiver.answer(200);
    await submit();
    await pass(SECOND);
    expect(await card()).toMatchObject({ status: 'healthy', deliveredCount: 2 });
  });

  it('end at the timeout, after which a hanging receiver gets one at a time', async () => {
    const { receiver, submit, submitMany, card } = await newWebhook({ retry: 'persistent' });
    receiver.hold();
    await submit();
    await pass(10 * SECOND - 1);
    expect(await card()).toMatchObject({ lastError: null });
    await pass(1);
    expect(await card()).toMatchObject({ lastError: expect.stringContaining('Timed out') });
    await submitMany(3);
    for (const requests of [2, 3, 4]) {
      expect([receiver.requests.length, receiver.held.size]).toEqual([requests, 1]);
      await pass(10 * SECOND);
    }

    receiver.release();
    await pass(MINUTE);
    expect(await card()).toMatchObject({ status: 'healthy', deliveredCount: 4 });
  });

  it('send a partial before its complete, and never after', async () => {
    const { receiver, submit, change, rows } = await newWebhook({ ...BOTH_PHASES, paused: true });
    const [ordered, overtaken] = [randomUUID(), randomUUID()];
    timed(receiver, ({ body }) => [body.includes(overtaken) && body.includes('"partial"') ? 500 : 200]);
    for (const sessionId of [ordered, overtaken])
      for (const phase of ['partial', 'complete']) await submit({ sessionId, phase });
    await change({ paused: false });
    await world.live(MINUTE);

    expect((await rows()).map(({ status }) => status).sort()).toEqual([
      'delivered',
      'delivered',
      'delivered',
      'skipped',
    ]);
    const phasesOf = (sessionId) =>
      receiver.bodies
        .filter(({ submission }) => submission.sessionId === sessionId)
        .map(({ phase }) => phase);
    expect(phasesOf(ordered)).toEqual(['partial', 'complete']);
    expect(phasesOf(overtaken).join()).toMatch(/^(partial,)+complete$/);
    expect((await rows()).find(({ status }) => status === 'skipped').error).toContain('Superseded');
  });

  it('stop when the destination is turned off, and the row says why', async () => {
    const { receiver, submit, change, rows } = await newWebhook();
    receiver.hold();
    await submit();
    expect(receiver.held.size).toBe(1);
    await change({ enabled: false });
    await submit();
    receiver.release(500);
    await world.live(MINUTE);

    expect(await rows()).toMatchObject([{ status: 'skipped', error: 'The destination was turned off.' }]);
    expect(receiver.requests).toHaveLength(1);
  });

  describe('after the clock has gone back an hour', () => {
    it('go for every queued row', async () => {
      const { submitMany, change, card } = await newWebhook({ paused: true });
      await submitMany(600);
      await pass(SECOND);
      clock.set(-HOUR);
      await change({ paused: false });
      await sweep();
      expect(await card()).toMatchObject({ status: 'healthy', deliveredCount: 600 });
    });

    it('wait no longer than a retry or a rate limit meant them to', async () => {
      const hooks = [await newWebhook(), await newWebhook()];
      hooks[0].receiver.answer(500);
      hooks[1].receiver.answer(429, '', { 'retry-after': '20' });
      for (const { receiver, submit } of hooks) await submit().then(() => receiver.answer(200));
      clock.set(-HOUR);
      await sweep();
      expect(hooks.map(({ receiver }) => receiver.requests.length)).toEqual([1, 1]);
      await pass(20 * SECOND);
      for (const { card } of hooks) expect(await card()).toMatchObject({ status: 'healthy' });
    });

    it('take over the claim of a worker that died', async () => {
      const { receiver, submit, card } = await newWebhook();
      const other = await world.addWorker();
      receiver.hold();
      await submit({}, other);
      await world.kill(other);
      receiver.answer(200);
      clock.set(-HOUR);
      await world.live(20 * SECOND);
      expect(await card()).toMatchObject({ status: 'healthy' });
    });

    it('are made for the failed rows that "Retry now" is asked for', async () => {
      const { id, receiver, submit, card } = await newWebhook();
      receiver.answer(500);
      await submit();
      await pass(MINUTE);
      receiver.answer(200);
      clock.set(-HOUR);
      await world.get(RepairService).retryDestination(world.actor, id);
      await world.rest();
      expect(await card()).toMatchObject({ status: 'healthy' });
    });
  });
});
