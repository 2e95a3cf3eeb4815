import { sql } from '@waybill/database';
import { MINUTE, SECOND } from '@waybill/domain';
import { DATABASES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { engineOn } from './engine.fixture';

const PATIENT = { config: { timeoutSeconds: 30 } };

describe.each(DATABASES)('a claim, %s', (name) => {
  const world = engineOn(name);
  const { clock, newWebhook, live } = world;

  it('is renewed, not repeated, while its attempt outlasts a lease', async () => {
    await world.addWorker();
    const { receiver, submit, detail } = await newWebhook(PATIENT);
    receiver.hold();
    await submit();
    await live(28 * SECOND);
    receiver.release();
    await world.rest();

    expect(await detail()).toMatchObject({ status: 'delivered', attempts: 1 });
    expect(receiver.requests).toHaveLength(1);
  });

  it("passes to another worker when its lease runs out, and the first cannot overwrite that one's result", async () => {
    const other = await world.addWorker();
    const { receiver, submit, detail } = await newWebhook(PATIENT);
    receiver.hold();
    await submit();
    receiver.answer(200);
    await world.pass(15 * SECOND - 1);
    await other.engine.sweep().then(world.rest);
    expect(receiver.requests).toHaveLength(1);
    await world.pass(1);
    await other.engine.sweep().then(world.rest);
    receiver.release(500);
    await live(MINUTE);

    expect(await detail()).toMatchObject({
      status: 'delivered',
      lastHttpStatus: 200,
      error: null,
      transcript: [{ httpStatus: 500 }, { httpStatus: 200 }],
    });
    expect(receiver.keys).toEqual([receiver.keys[0], receiver.keys[0]]);
  });

  it('is neither timed out nor repeated because this process stalled', async () => {
    const { receiver, submitMany, rows } = await newWebhook();
    receiver.hold();
    await submitMany(3);
    clock.stall(MINUTE);
    await world.sweep();
    await live(5 * SECOND);
    receiver.release();
    await world.rest();

    expect(await rows()).toMatchObject(Array(3).fill({ status: 'delivered', attempts: 1 }));
    expect(receiver.requests).toHaveLength(3);
  });

  it('is taken ahead for a quick receiver, so that a backlog needs few rounds', async () => {
    const { receiver, submitMany, change, card } = await newWebhook({ paused: true, concurrency: 2 });
    await submitMany(100);
    receiver.behaviour = (response) => {
      response.end();
      if (receiver.requests.length === 2) receiver.hold();
    };
    await change({ paused: false });
    const claimed = async () =>
      (await world.query(sql`select id from deliveries where lease_token is not null`)).length;
    expect(await claimed()).toBeGreaterThan(10);
    expect(receiver.held.size).toBe(2);

    await world.pass(250);
    expect(await claimed()).toBe(2);
    receiver.release();
    await world.rest();
    expect(await card()).toMatchObject({ deliveredCount: 100 });
    expect(await world.query(sql`select id from deliveries where attempts <> 1`)).toEqual([]);
  });

  describe('of a delivery that kills the process each time', () => {
    /** Restarts after every death. Returns, for each, how many other requests were open at that moment. */
    async function surviveAll(poisoned) {
      const deaths = [];
      for (let restarts = 0; restarts < 20; restarts++) {
        const open = [...poisoned.receiver.held];
        if (open.some(({ isPoison }) => isPoison)) {
          deaths.push(open.length - 1);
          await world.kill();
          await world.addWorker();
        } else {
          for (const response of open) response.end();
          poisoned.receiver.held.clear();
        }
        await world.pass(open.some(({ isPoison }) => isPoison) ? 15 * SECOND : 0);
        await world.sweep();
      }
      return deaths;
    }

    it.for(['standard', 'persistent'])('is tried alone, and then fails visibly, on %s', async (retry) => {
      const hook = await newWebhook({ paused: true, retry });
      const { receiver, submit, submitMany, change, card, detail } = hook;
      await submitMany(3);
      const poison = await submit({ answers: { message: 'Poison' } });
      await submitMany(3);
      const { behaviour: hold } = receiver.hold();
      receiver.behaviour = (response, request) =>
        hold(Object.assign(response, { isPoison: request.body.includes('Poison') }));
      await change({ paused: false });

      expect(await surviveAll(hook)).toEqual([6, 6, 0, 0, 0]);
      expect(await card()).toMatchObject({ deliveredCount: 6, failedCount: 1, waitingCount: 0 });
      expect(await detail(poison)).toMatchObject({
        status: 'failed',
        attempts: 5,
        error: expect.stringContaining('Waybill stopped during each of the last 5 attempts'),
      });
    });

    it('takes no slow delivery of another destination with it', async () => {
      const [slow, poisoned] = [await newWebhook(), await newWebhook()];
      for (const { receiver, submit } of [slow, poisoned]) await submit(void receiver.hold());
      for (let turns = 0; turns < 10; turns++) {
        if (poisoned.receiver.held.size > 0) {
          await world.kill();
          await world.addWorker();
          await world.pass(15 * SECOND);
        } else slow.receiver.release();
        await world.sweep();
      }
      expect([(await slow.card()).status, (await poisoned.card()).status]).toEqual([
        'healthy',
        'needs_attention',
      ]);
    });
  });
});
