import { setTimeout as sleep } from 'node:timers/promises';
import { Clock } from '@waybill/runtime';
import { ManualClock } from '@waybill/runtime/testing';
import { MODES, startRedis, startRedisCluster, TcpProxy } from '@waybill/testing';
import Bull from 'bull';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BullDispatcher, TURNS_QUEUE, TURNS_QUEUE_OPTIONS } from './bull-dispatcher';
import { InProcessDispatcher } from './in-process-dispatcher';

const AT_ONCE = 2;

async function bullOn(redis, clock = new Clock()) {
  const queue = new Bull(TURNS_QUEUE, redis.url, ownOptions());
  const dispatcher = new BullDispatcher(queue, clock);
  onTestFinished(() => dispatcher.beforeApplicationShutdown());
  await expect.poll(() => dispatcher.redis).toBe('up');
  return dispatcher;
}

/** Bull writes the URL's host into the options that it is given. */
const ownOptions = () => ({ ...TURNS_QUEUE_OPTIONS, redis: { ...TURNS_QUEUE_OPTIONS.redis } });

async function ownRedis() {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  return redis;
}

function recordTurns(dispatcher, duringTurn = () => undefined, atOnce = AT_ONCE) {
  const turns = [];
  dispatcher.startTakingTurns(async (id) => {
    turns.push({ id, at: Date.now() });
    await duringTurn(turns);
  }, atOnce);
  onTestFinished(() => dispatcher.stopTakingTurns());
  return turns;
}

const hasRedis = MODES.includes('scaled');
const DISPATCHERS = [
  ['in process', () => new InProcessDispatcher(new Clock())],
  ...(hasRedis ? [['Bull', async () => bullOn(await ownRedis())]] : []),
];

describe.each(DISPATCHERS)('the dispatcher, %s', (_, create) => {
  it('gives each woken destination a turn, in order', async () => {
    const dispatcher = await create();
    // Turns that are taken side by side may begin in either order.
    const turns = recordTurns(dispatcher, undefined, 1);
    dispatcher.wakeAll(['a', 'b', 'a', 'c']);
    expect(turns).toEqual([]);
    await expect.poll(() => turns.map(({ id }) => id)).toEqual(['a', 'b', 'c']);
  });

  it('keeps a timer, and a later one does not put off an earlier', async () => {
    const dispatcher = await create();
    const turns = recordTurns(dispatcher);
    const asked = Date.now();
    for (const afterMs of [3_600_000, 300, 3_600_000]) dispatcher.wake('a', afterMs);
    await expect.poll(() => turns).toHaveLength(1);
    // Node's timers and its wall clock round differently.
    expect(turns[0].at - asked).toBeGreaterThanOrEqual(298);
  });

  it('loses no wake-up that comes during a turn', async () => {
    const dispatcher = await create();
    const turns = recordTurns(dispatcher, ({ length }) => length < 100 && dispatcher.wake('a'));
    dispatcher.wake('a');
    await expect.poll(() => turns).toHaveLength(100);
  });

  it('gives only so many turns at a time, and keeps the rest in line', async () => {
    const dispatcher = await create();
    const ends = [];
    const turns = recordTurns(dispatcher, () => new Promise((end) => ends.push(end)));
    dispatcher.wakeAll(['a', 'b', 'c', 'd', 'e']);
    await expect.poll(() => dispatcher.waiting()).toBe(3);
    await expect.poll(() => turns).toHaveLength(AT_ONCE);
    ends[0]();
    await expect.poll(() => turns).toHaveLength(AT_ONCE + 1);
    expect(await dispatcher.waiting()).toBe(2);
  });

  it('gives no turn once stopped', async () => {
    const dispatcher = await create();
    const turns = recordTurns(dispatcher);
    dispatcher.wake('a', 50);
    dispatcher.stopTakingTurns();
    dispatcher.wake('b');
    await sleep(200);
    expect(turns).toEqual([]);
  });
});

describe.runIf(hasRedis)('Bull', () => {
  it('carries a wake-up from one process to another', async () => {
    const redis = await ownRedis();
    const [api, worker] = [await bullOn(redis), await bullOn(redis)];
    api.wake('a');
    const turns = recordTurns(worker);
    await expect.poll(() => turns).toMatchObject([{ id: 'a' }]);
  });

  it("loses no wake-up from another process that comes while its destination's job is active", async () => {
    const redis = await ownRedis();
    const [api, worker] = [await bullOn(redis), await bullOn(redis)];
    const turns = recordTurns(
      worker,
      ({ length }) => length < 20 && (api.wake('a'), api.queue.client.ping()),
    );
    api.wake('a');
    await expect.poll(() => turns).toHaveLength(20);
  });

  it('gives turns in process when the queue takes jobs but gives none', async () => {
    const clock = new ManualClock();
    const dispatcher = await bullOn(await ownRedis(), clock);
    await dispatcher.queue.pause();
    const turns = recordTurns(dispatcher);
    dispatcher.wake('a');
    await expect.poll(() => dispatcher.waiting()).toBe(1);
    expect(turns).toEqual([]);
    await clock.advance(6000);
    dispatcher.wake('a');
    await expect.poll(() => turns).toMatchObject([{ id: 'a' }]);
  });

  it('leaves no rejection unhandled when it is stopped as it starts', async () => {
    const redis = await ownRedis();
    for (let afterMs = 0; afterMs < 5; afterMs++) {
      const dispatcher = await bullOn(redis);
      const turns = recordTurns(dispatcher);
      if (afterMs > 0) await sleep(afterMs);
      dispatcher.stopTakingTurns();
      dispatcher.wake(`after ${afterMs}`);
      await sleep(100);
      // It may well have taken the job that the one before it left.
      expect(turns.map(({ id }) => id)).not.toContain(`after ${afterMs}`);
    }
  });

  it('reconnects after Redis has fallen silent', async () => {
    const redis = await ownRedis();
    const line = await TcpProxy.before(redis.url);
    onTestFinished(() => line.stop());
    const [api, worker] = [await bullOn(redis), await bullOn(line)];
    const turns = recordTurns(worker);
    api.wake('a');
    await expect.poll(() => turns).toHaveLength(1);

    line.blackhole();
    line.mend();
    await expect.poll(() => (api.wake('b'), turns.at(-1).id), { interval: 500 }).toBe('b');
  });

  it('gives turns in process while Redis is down', async () => {
    const redis = await ownRedis();
    const dispatcher = await bullOn(redis);
    const turns = recordTurns(dispatcher);
    await dispatcher.started;
    await redis.stop();
    await expect.poll(() => dispatcher.redis).toBe('down');
    dispatcher.wake('a');
    await expect.poll(() => turns).toMatchObject([{ id: 'a' }]);
  });
});

describe.runIf(hasRedis)('Bull on a Redis that is not the plain one', () => {
  it('hands turns from one process to another in a cluster, whichever node each was given', async () => {
    const cluster = await startRedisCluster();
    onTestFinished(cluster.stop);
    for (const node of cluster.nodes) {
      const [api, worker] = [await bullOn(node), await bullOn(node)];
      const turns = recordTurns(worker);
      api.wake('now');
      api.wake('later', 50);
      await expect.poll(() => turns.map(({ id }) => id).sort()).toEqual(['later', 'now']);
      expect([api.redis, worker.redis]).toEqual(['up', 'up']);
      await Promise.all([api, worker].map((dispatcher) => dispatcher.beforeApplicationShutdown()));
    }
  });

  it('says that Redis is down while it refuses jobs, and takes the turns itself', async () => {
    const redis = await ownRedis();
    const dispatcher = await bullOn(redis);
    const turns = recordTurns(dispatcher);
    await redis.command('config', 'set', 'maxmemory', 1);
    dispatcher.wake('a');
    await expect.poll(() => [turns.length, dispatcher.redis]).toEqual([1, 'down']);

    await redis.command('config', 'set', 'maxmemory', 0);
    dispatcher.wake('b');
    await expect.poll(() => [turns.length, dispatcher.redis]).toEqual([2, 'up']);
  });
});
