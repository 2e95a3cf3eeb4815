import { randomUUID } from 'node:crypto';
import { BATCH_BYTES, sql, Upkeep } from '@waybill/database';
import { Payloads, RepairService, Retention, RoundRunner, WebhooksService } from '@waybill/delivery';
import { DAY, HOUR, SECOND } from '@waybill/domain';
import { MemoryBudget, Share } from '@waybill/runtime';
import { FormErasure, SelectionService } from '@waybill/submissions';
import { DATABASES } from '@waybill/testing';
import { describe, expect, it, vi } from 'vitest';
import { answersOf, BOTH_PHASES, engineOn } from './engine.fixture';

const MB = 1024 * 1024;
const LARGE = { answers: answersOf(300_000) };
const times = (count, make) => Promise.all(Array.from({ length: count }, make));

describe.each(DATABASES)('work is bounded, %s', (name) => {
  const world = engineOn(name);
  const { newWebhook, query } = world;

  async function useBudget(shares) {
    await world.kill();
    await world.addWorker(shares);
  }
  const count = async (rows) => (await query(sql([`select count(*) as count from ${rows}`])))[0].count;

  /** The bytes of answers and transcripts that each batch of upkeep removes while `work` runs. */
  async function removedByBatches(work) {
    const stored = async (tx) =>
      (
        await tx.query(sql`select (select coalesce(sum(octet_length(answers)), 0) from revisions)
          + (select coalesce(sum(octet_length(transcript)), 0) from attempts) as bytes`)
      )[0].bytes;
    const upkeep = world.get(Upkeep);
    const batch = upkeep.batch.bind(upkeep);
    const removed = [];
    upkeep.batch = (work) =>
      batch(async (tx) => {
        const before = await stored(tx);
        const result = await work(tx);
        removed.push(before - (await stored(tx)));
        return result;
      });
    await work();
    return removed;
  }

  it('a large response is read once for all its webhooks, and held once', async () => {
    const first = await newWebhook();
    const { formId, receiver } = first;
    await times(7, () => newWebhook({ formId, receiver }));
    const reads = vi.spyOn(world.get(Payloads), 'contents');
    receiver.hold();
    await first.submit(LARGE);

    expect(receiver.held.size).toBe(8);
    expect(reads.mock.calls.flatMap(([, ids]) => ids)).toHaveLength(1);
    expect(world.get(MemoryBudget).largeAttempts.used).toSatisfy((used) => used > MB && used < 1.2 * MB);
    receiver.release();
    await world.rest();
    expect(world.get(MemoryBudget).largeAttempts.used).toBe(0);
  });

  it('a backlog of large responses to many webhooks drains within its share', async () => {
    await useBudget({ largeAttempts: new Share(3 * MB) });
    const receiver = (await world.newReceiver()).hold();
    const hooks = await times(5, () => newWebhook({ receiver }));
    for (const { submitMany } of hooks) await submitMany(3, LARGE);

    let most = 0;
    while (receiver.held.size > 0) {
      most = Math.max(most, receiver.held.size);
      const [oldest] = receiver.held;
      receiver.held.delete(oldest.end());
      await world.rest();
    }
    expect([most, receiver.requests.length, new Set(receiver.keys).size]).toEqual([3, 15, 15]);
  });

  it('large responses that hang leave room for the usual ones, and for large ones once they have timed out', async () => {
    await useBudget({ largeAttempts: new Share(2 * MB), hangingAttempts: new Share(MB) });
    const receiver = (await world.newReceiver()).hold();
    for (const { submitMany } of await times(2, () => newWebhook({ receiver, retry: 'persistent' })))
      await submitMany(3, LARGE);
    const healthy = await newWebhook();
    await healthy.submit();
    expect(await healthy.card()).toMatchObject({ deliveredCount: 1 });

    await world.live(12 * SECOND);
    expect(receiver.held.size).toBe(1);
    await healthy.submit(LARGE);
    expect(await healthy.card()).toMatchObject({ deliveredCount: 2 });
  });

  it('busy destinations leave room for one with nothing in flight', async () => {
    await useBudget({ attempts: new Share(MB) });
    const receiver = (await world.newReceiver()).hold();
    for (const { submitMany } of await times(4, () => newWebhook({ receiver }))) await submitMany(16);
    expect(receiver.held.size).toBeLessThan(32);
    const healthy = await newWebhook();
    await healthy.submit();
    expect(await healthy.card()).toMatchObject({ deliveredCount: 1 });
  });

  it('many destinations that come due together take a few rounds at a time, and repeat nothing', async () => {
    const first = await newWebhook({ paused: true });
    const { formId, receiver } = first;
    for (let i = 1; i < 210; i++) await newWebhook({ formId, receiver, paused: true });
    await first.submit();
    await query(sql`update destinations set paused = false`);
    const [worker] = world.workers;
    const rounds = worker.get(RoundRunner);
    const run = rounds.run;
    let most = 0;
    rounds.run = (...args) => ((most = Math.max(most, worker.roundsOpen + 1)), run(...args));

    let isSwept = false;
    void world.sweep().then(() => (isSwept = true));
    while (!isSwept) await world.pass(50);
    expect([most, receiver.requests.length, new Set(receiver.keys).size]).toEqual([4, 210, 210]);
  });

  it('the list of webhooks is read in batches, and is the same whole or in pages', async () => {
    const receiver = await world.newReceiver();
    const [older, newer] = [await newWebhook({ receiver }), await newWebhook({ receiver })];
    const copied =
      'form_id, kind, enabled, paused, retry, concurrency, triggers, sealed_config, hanging, created_at';
    const id = `'${randomUUID().slice(0, 32)}' || (1000 + n)`;
    await query(
      sql([
        `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 230)
        insert into destinations (id, key_index, ${copied})
        select ${name === 'postgres' ? `cast(${id} as uuid)` : id}, n, ${copied}
        from destinations cross join numbers where id = '${newer.id}'`,
      ]),
    );
    const list = (page) => world.get(WebhooksService).inventory(world.actor, page);
    const whole = (await list({ limit: Infinity })).items.map((item) => item.id);
    expect([new Set(whole).size, whole.at(-1)]).toEqual([232, older.id]);

    const paged = [];
    for (let cursor; cursor !== null;) {
      const page = await list({ limit: 77, cursor });
      paged.push(...page.items.map((item) => item.id));
      cursor = page.nextCursor;
    }
    expect(paged).toEqual(whole);
    for (const cursor of [randomUUID(), 'nonsense'])
      await expect(list({ limit: 5, cursor })).rejects.toThrow('has changed');
  });

  it('intake and "Send past responses" take large responses a few at a time', async () => {
    const { id, submitMany, change, card } = await newWebhook({ enabled: false });
    const commits = vi.spyOn(world.database.intake, 'transaction');
    await submitMany(10, LARGE);
    expect(commits.mock.calls.length).toBeGreaterThanOrEqual(3);
    commits.mockRestore();
    await change({ enabled: true });

    expect(await world.get(RepairService).backfill(world.actor, id)).toEqual({ count: 3, continuing: true });
    expect(await card()).toMatchObject({ repair: { done: 3, total: 10 } });
    await world.finishRepairs();
    expect(await card()).toMatchObject({ repair: null, deliveredCount: 10 });
  });

  it('a form with large responses is deleted a few at a time', async () => {
    const { formId, submitMany } = await newWebhook({ paused: true });
    await submitMany(12, LARGE);
    const removed = await removedByBatches(() => world.get(FormErasure).erase(world.actor, formId));
    expect(Math.max(...removed)).toSatisfy((most) => most > 0 && most <= BATCH_BYTES);
    expect([await count('forms'), await count('revisions')]).toEqual([0, 0]);
  });

  describe('a response with more history than a batch holds', () => {
    async function withLongHistory() {
      const hook = await newWebhook();
      const sessionId = randomUUID();
      const submissionId = await hook.submit({ sessionId });
      for (let i = 0; i < 10; i++) await hook.submit({ sessionId, answers: { ...LARGE.answers, i } });
      const transcript = JSON.stringify({ request: { headers: {} }, response: { body: 'x'.repeat(16_000) } });
      await query(sql`
        with recursive numbers (n) as (select 2 union all select n + 1 from numbers where n < 400)
        insert into attempts (delivery_id, number, started_at, duration_ms, outcome, transcript)
        select id, n, 0, 0, 'retry', ${transcript} from deliveries cross join numbers`);
      return { ...hook, submissionId };
    }

    it('is erased in several, and wholly', async () => {
      const { formId, submissionId } = await withLongHistory();
      const removed = await removedByBatches(async () =>
        expect(await world.get(SelectionService).remove(world.actor, formId, [submissionId])).toEqual({
          count: 1,
        }),
      );
      expect(Math.max(...removed)).toBeLessThanOrEqual(2 * BATCH_BYTES);
      expect([await count('revisions'), await count('attempts where transcript is not null')]).toEqual([
        0, 0,
      ]);
    });

    it('is purged in several, and leaves its receipt', async () => {
      await withLongHistory();
      await world.pass(91 * DAY);
      const removed = await removedByBatches(() => world.get(Retention).purge());
      expect(Math.max(...removed)).toBeLessThanOrEqual(BATCH_BYTES);
      expect([await count('attempts'), await count('deliveries'), await count('receipts')]).toEqual([
        0, 0, 1,
      ]);
    });
  });

  it('the transcript of a large response shows its latest attempts', async () => {
    const { receiver, submit, detail } = await newWebhook({ retry: 'persistent' });
    receiver.answer(500);
    await submit(LARGE);
    await world.pass(5 * HOUR);
    const { attempts, transcript } = await detail();
    expect([attempts, transcript.length, transcript.at(-1).number]).toEqual([
      receiver.requests.length,
      13,
      attempts,
    ]);
    expect(transcript[0].request.body).toBe(receiver.requests[0].body);
  });

  describe('superseded partial revisions', () => {
    const messagesKept = async () =>
      (await query(sql`select answers from revisions order by id`)).map(
        ({ answers }) => JSON.parse(answers).message,
      );
    const sessionOf =
      ({ submit }, sessionId = randomUUID()) =>
      (message, phase = 'partial') =>
        submit({ sessionId, phase, answers: { message } });

    it('are pruned, but for what was sent, is being sent or is still to be sent', async () => {
      const hook = await newWebhook(BOTH_PHASES);
      const send = sessionOf(hook);
      hook.receiver.hold();
      for (const message of ['In flight', 'Passed over', 'Waiting']) await send(message);
      expect(await messagesKept()).toEqual(['In flight', 'Waiting']);
      hook.receiver.release(500);
      await hook.change({ paused: true });
      await send('Last partial');
      await send('First complete', 'complete');
      await send('Second complete', 'complete');
      expect(await messagesKept()).toEqual([
        'In flight',
        'Last partial',
        'First complete',
        'Second complete',
      ]);
      const partial = (await hook.rows()).find(({ event }) => event === 'partial');
      const { transcript } = await hook.detailOf(partial.id);
      expect(transcript[0].request.body).toBe(hook.receiver.requests[0].body);
    });

    it('are kept if an earlier release stored them', async () => {
      const send = sessionOf(await newWebhook());
      await send('From before');
      await query(sql`update revisions set prunable = null`);
      await send('Since');
      await send('Done', 'complete');
      expect(await messagesKept()).toEqual(['From before', 'Done']);
    });
  });
});
