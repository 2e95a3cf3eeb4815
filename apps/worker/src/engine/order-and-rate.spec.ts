import { sql } from '@waybill/database';
import { findTroubles, readQueueGauges, RepairService, TestSender } from '@waybill/delivery';
import { DestinationKinds } from '@waybill/destinations';
import { HOUR, MINUTE, SECOND } from '@waybill/domain';
import { SelectionService } from '@waybill/submissions';
import { DATABASES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { engineOn } from './engine.fixture';

const PATIENT = { timeoutSeconds: 30 };

describe.each(DATABASES)('%s', (name) => {
  const world = engineOn(name);
  const { clock, pass, live } = world;

  /** A webhook whose responses are single letters. Its receiver refuses, or does not answer, those it is told to. */
  async function lettersTo(settings) {
    const hook = await world.newWebhook({ config: PATIENT, ...settings });
    const { receiver } = hook;
    const [ids, times, statuses] = [{}, [], {}];
    const letterOf = ({ body }) =>
      Object.keys(ids).find((letter) => body.includes(`"Letter ${letter}"`)) ?? '?';
    const { behaviour: hold } = receiver.hold();
    const startedAt = clock.now();
    receiver.behaviour = (response, request) => {
      times.push(clock.now() - startedAt);
      const status = statuses[letterOf(request)] ?? 200;
      return status === 'hold' ? hold(response) : response.writeHead(status).end();
    };
    return {
      ...hook,
      ids,
      times,
      statuses,
      heard: () => receiver.requests.map(letterOf).join(''),
      rowOf: (letter) => hook.detail(ids[letter]),
      async send(letters) {
        for (const [i, letter] of [...letters].entries()) {
          ids[letter] = null;
          const worker = world.workers[i % world.workers.length];
          ids[letter] = await hook.store({ answers: { message: `Letter ${letter}` } }, worker);
        }
        await world.rest();
      },
      async answerHeld(status) {
        for (const response of receiver.held) response.writeHead(status).end();
        receiver.held.clear();
        await world.rest();
      },
      trouble: async () => (await findTroubles(world.database, [hook.id], clock.timeOfDay()))[0]?.reason,
    };
  }

  async function roundsDuring(work) {
    const begun = () => world.workers.reduce((sum, worker) => sum + worker.begun, 0);
    const before = begun();
    await work();
    return begun() - before;
  }

  async function overdueSeconds() {
    const gauge = (await readQueueGauges(world.database)).getSingleMetric('waybill_oldest_due_age_seconds');
    return (await gauge.get()).values.find(({ labels }) => labels.kind === 'webhook').value;
  }

  describe('a destination that sends in order', () => {
    it('holds the rest behind a retrying row, says so, leaves the sweep idle, and lets a test pass', async () => {
      await world.addWorker();
      const hook = await lettersTo({ ordered: true });
      hook.statuses.a = 500;
      await hook.send('abc');
      await pass(4 * SECOND);
      expect(hook.heard()).toBe('aaa');

      expect(await roundsDuring(world.sweep)).toBe(0);
      expect(await overdueSeconds()).toBe(0);
      const head = await hook.rowOf('a');
      expect(head.waitsFor).toBeUndefined();
      expect(await hook.rowOf('b')).toMatchObject({
        waitsFor: 'earlier_delivery',
        nextAttemptAt: null,
        attempts: 0,
      });
      expect(await hook.card()).toMatchObject({ ordered: true, nextAttemptAt: head.nextAttemptAt });

      await world.get(TestSender).send(world.actor, hook.id).then(world.rest);
      expect(hook.heard()).toBe('aaa?');
      hook.statuses.a = 200;
      await pass(5 * SECOND);
      expect(hook.heard()).toBe('aaa?abc');
    });

    it('goes on past a row that has failed; a retry of that goes first, and a re-send last', async () => {
      const hook = await lettersTo({ ordered: true });
      Object.assign(hook.statuses, { b: 500, c: 'hold' });
      await hook.send('abcd');
      await pass(17 * SECOND);
      expect(hook.heard()).toBe('abbbbbc');
      expect(await hook.trouble()).toBe('failed');

      hook.statuses.b = 200;
      await world.get(SelectionService).resend(world.actor, hook.ids.a);
      await world.get(RepairService).retryDelivery(world.actor, (await hook.rowOf('b')).id);
      await world.rest();
      expect(hook.heard()).toBe('abbbbbc');
      await hook.answerHeld(200);
      await live(5 * SECOND);
      expect(hook.heard()).toBe('abbbbbcbda');
    });

    it('repeats the head after a crash, and nothing passes it meanwhile', async () => {
      const hook = await lettersTo({ ordered: true });
      hook.statuses.a = 'hold';
      await hook.send('abc');
      await world.addWorker();
      await world.kill();
      hook.statuses.a = 200;
      await live(16 * SECOND);
      expect(hook.heard()).toBe('aabc');
    });

    it('starts no other row beside its own attempt whose lease has run out', async () => {
      const hook = await lettersTo({ ordered: true });
      Object.assign(hook.statuses, { a: 500, b: 'hold' });
      await hook.send('ab');
      await pass(17 * SECOND);
      clock.stall(MINUTE);
      hook.statuses.a = 200;
      await world.get(RepairService).retryDelivery(world.actor, (await hook.rowOf('a')).id);
      await world.sweep();
      expect(hook.heard()).toBe('aaaaab');
      await hook.answerHeld(200);
      await live(5 * SECOND);
      expect(hook.heard()).toBe('aaaaaba');
    });

    it('waits for what was in flight when it is switched on, and frees the line when it is switched off', async () => {
      const hook = await lettersTo();
      Object.assign(hook.statuses, { a: 'hold', b: 'hold' });
      await hook.send('a');
      await hook.send('b');
      await hook.change({ ordered: true });
      await hook.send('cd');
      Object.assign(hook.statuses, { a: 500, b: 200 });
      await hook.answerHeld(500);
      await pass(2 * SECOND);
      expect(hook.heard()).toBe('aba');

      await hook.change({ ordered: false });
      expect([...hook.heard().slice(3)].sort()).toEqual(['b', 'c', 'd']);
    });

    it('sends past responses oldest first', async () => {
      const earlier = await lettersTo();
      await earlier.send('abcdef');
      const { id, receiver } = await world.newWebhook({ formId: earlier.formId, ordered: true });
      await world.get(RepairService).backfill(world.actor, id);
      await world.finishRepairs();
      expect(receiver.bodies.map(({ submission }) => submission.id)).toEqual(Object.values(earlier.ids));
    });

    it('keeps its order when the clock is set back', async () => {
      const hook = await lettersTo({ ordered: true, retry: 'persistent' });
      hook.statuses.a = 500;
      await hook.send('abc');
      clock.set(-HOUR);
      await world.sweep();
      await hook.send('d');
      hook.statuses.a = 200;
      await live(2 * SECOND);
      clock.set(HOUR);
      expect(hook.heard()).toBe('aabcd');
    });
  });

  describe('a rate limit', () => {
    const every = (perSeconds, requests = 1) => ({ rateLimit: { requests, perSeconds } });
    const seconds = (times) => times.map((ms) => Math.round(ms / SECOND));

    it('holds across workers and a restart, and what waits costs no attempt, round or write', async () => {
      await world.addWorker();
      const hook = await lettersTo(every(10, 3));
      await hook.send('abcdefgh');
      const waiting = () => world.query(sql`select * from deliveries where state = 'queued' order by id`);
      const before = await waiting();
      expect(await roundsDuring(() => live(9 * SECOND))).toBe(0);
      expect([before.length, await waiting()]).toEqual([5, before]);
      expect(await overdueSeconds()).toBe(0);
      const { throttledUntil, nextAttemptAt } = await hook.card();
      expect(nextAttemptAt).toBe(throttledUntil);
      expect(await hook.rowOf('h')).toMatchObject({ waitsFor: 'rate_limit', nextAttemptAt });

      await world.kill();
      await world.kill();
      await world.addWorker();
      await hook.change({ name: 'Renamed' });
      await pass(MINUTE);
      expect(seconds(hook.times)).toEqual([0, 0, 0, 10, 10, 10, 20, 20]);
      expect(await hook.rows()).toMatchObject(Array(8).fill({ status: 'delivered', attempts: 1 }));
      expect(await world.query(sql`select 1 from send_slots`)).toHaveLength(2);
    });

    it("counts from an attempt's end, and counts retries and tests", async () => {
      const hook = await lettersTo(every(10));
      hook.statuses.a = 'hold';
      await hook.send('a');
      await pass(4 * SECOND);
      hook.statuses.a = 200;
      await hook.answerHeld(500);
      await world.get(TestSender).send(world.actor, hook.id);
      await pass(MINUTE);
      expect([hook.heard(), seconds(hook.times)]).toEqual(['a?a', [0, 14, 24]]);
    });

    it('counts an attempt whose worker died until its lease would have ended', async () => {
      const hook = await lettersTo(every(10));
      hook.statuses.a = 'hold';
      await hook.send('a');
      await world.kill();
      await world.addWorker();
      hook.statuses.a = 200;
      await live(24 * SECOND);
      expect(hook.heard()).toBe('a');
      await live(16 * SECOND);
      expect(hook.heard()).toBe('aa');
    });

    it('does not count a delivery that is skipped, yields to no repair, and takes a change at once', async () => {
      const hook = await lettersTo({ ...every(3600), paused: true });
      await hook.send('abcd');
      await hook.change({
        paused: false,
        condition: { type: 'answer', key: 'message', operator: 'is_not', value: 'Letter a' },
      });
      expect(hook.heard()).toBe('b');
      const { held } = await world.get(RepairService).retryDestination(world.actor, hook.id);
      expect(held).toMatchObject([{ reason: 'throttled' }]);
      await hook.change(every(3600, 2));
      expect(hook.heard()).toBe('bc');
      await hook.change({ rateLimit: null });
      expect(hook.heard()).toBe('bcd');
    });

    it('is no stall however slow it is, and hides no outage', async () => {
      const hook = await lettersTo({ ...every(3600), retry: 'persistent' });
      hook.statuses.b = 500;
      await hook.send('abc');
      await pass(50 * MINUTE);
      expect([hook.heard(), await hook.trouble()]).toEqual(['a', undefined]);
      await pass(11 * MINUTE);
      expect([hook.heard(), await hook.trouble()]).toEqual(['ab', 'stalled']);
    });

    it('waits no longer than its seconds when the clock is set back', async () => {
      const hook = await lettersTo(every(10));
      await hook.send('ab');
      clock.set(-HOUR);
      await world.sweep();
      expect(hook.heard()).toBe('a');
      await live(11 * SECOND);
      clock.set(HOUR);
      expect(hook.heard()).toBe('ab');
    });

    it('holds for a target whose destinations all claim at the same moment', async () => {
      world.get(DestinationKinds).named('webhook').rateLimit = () => ({ requests: 1, perSeconds: 10 });
      const { formId, receiver, submit } = await world.newWebhook();
      for (let i = 0; i < 7; i++) await world.newWebhook({ formId, receiver });
      await submit();
      expect(receiver.requests).toHaveLength(1);
      await pass(75 * SECOND);
      expect(receiver.requests).toHaveLength(8);
    });

    it("is shared by the destinations of one target, which take turns, and a destination's own only lowers it", async () => {
      await world.addWorker();
      for (const worker of world.workers)
        worker.get(DestinationKinds).named('webhook').rateLimit = ({ url }) => ({
          requests: 2,
          perSeconds: 10,
          target: url.includes('other') ? 'another channel' : 'one channel',
        });
      const [busy, second, fresh] = [await lettersTo(every(1, 100)), await lettersTo(), await lettersTo()];
      const slow = await lettersTo(every(3600));
      const apart = await world.newWebhook({ config: { url: `${(await world.newReceiver()).url}/other` } });
      await slow.send('ab');
      await Promise.all([busy.send('abcdefgh'), second.send('abcdefgh')]);
      await pass(11 * SECOND);
      await fresh.send('a');
      await apart.submit();
      expect(await apart.card()).toMatchObject({ deliveredCount: 1 });
      await pass(2 * MINUTE);

      const all = [busy, second, fresh, slow].flatMap(({ times }) => times).sort((a, b) => a - b);
      expect(all).toHaveLength(18);
      expect(all.slice(2).filter((at, i) => at - all[i] <= 10 * SECOND)).toEqual([]);
      expect(all.at(-1)).toBeLessThan(95 * SECOND);
      expect(fresh.times[0]).toBeLessThan(32 * SECOND);
    });
  });
});
