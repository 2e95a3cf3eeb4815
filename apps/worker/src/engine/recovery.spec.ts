import { randomUUID } from 'node:crypto';
import { sql } from '@waybill/database';
import {
  BulkActions,
  DestinationsService,
  findTroubles,
  Recoveries,
  RecoveryPacer,
  RepairService,
} from '@waybill/delivery';
import { HOUR, MINUTE, MOST_RECOVERING_AT_ONCE, SECOND } from '@waybill/domain';
import { DATABASES } from '@waybill/testing';
import { afterEach, describe, expect, it } from 'vitest';
import { engineOn } from './engine.fixture';

describe.each(DATABASES)('a recovery, %s', (name) => {
  const world = engineOn(name);
  const { clock, workspaceId, newWebhook, pass, query } = world;
  const act = (action, scope = {}) => world.get(BulkActions)[action](world.actor, scope);
  const progress = () => world.get(Recoveries).progress(world.actor);
  const messagesAt = (receiver) => receiver.requests.map(({ body }) => body.match(/"(\w+ \d+)"/)[1]);
  afterEach(async () => {
    await query(sql`delete from recoveries`);
    await query(sql`delete from recovery_paces`);
    if (name === 'postgres') await query(sql`delete from rate_limits`);
  });

  async function steps(count, each = 250) {
    for (let step = 0; step < count; step++) {
      await pass(each);
      await Promise.all(world.workers.map((worker) => worker.get(RecoveryPacer).step()));
      await world.rest();
    }
  }

  async function finish() {
    for (let step = 0; step < 100 && (await progress()).running; step++) await steps(1, SECOND);
  }

  /** A paused webhook whose responses, a millisecond apart, say "old 0", "old 1" and so on. */
  async function withBacklog(rows, settings = {}) {
    const webhook = await newWebhook({ paused: true, ...settings });
    for (let n = 0; n < rows; n++) {
      await webhook.store({ answers: { message: `old ${n}` } });
      clock.stall(1);
    }
    return webhook;
  }

  /** The same after an outage, in which the newest gave up first. */
  async function withFailures(rows, settings) {
    const webhook = await withBacklog(rows, settings);
    await query(sql`update deliveries set state = 'failed', due_at = null, attempts = 5, attempts_used = 5,
      changed_at = ${2 * clock.timeOfDay() - SECOND} - queued_at where destination_id = ${webhook.id}`);
    await webhook.change({ paused: false });
    return webhook;
  }

  async function outage(destinations, rows, settings = {}) {
    const receiver = await world.newReceiver();
    const webhooks = [];
    for (let n = 0; n < destinations; n++)
      webhooks.push(
        await withFailures(rows, { receiver, config: { url: `${receiver.url}/${n}` }, ...settings }),
      );
    return { receiver, webhooks };
  }

  it('takes turns by host across workers, speeds up within a bound, and sends each response once', async () => {
    await world.addWorker();
    const { receiver, webhooks } = await outage(5, 16);
    const elsewhere = await withFailures(2);
    expect(await act('preview', { action: 'retry' })).toEqual({
      deliveries: 82,
      destinations: 6,
      forms: 6,
      held: [],
      leftOut: [],
    });
    const clicks = await Promise.all([act('retry'), act('retry')]);
    expect(clicks[0].count + clicks[1].count).toBe(82);
    expect(await progress()).toMatchObject({ running: true, total: 82, remaining: 82, destinations: 6 });

    receiver.hold();
    await steps(3);
    expect(new Set(receiver.requests.map(({ path }) => path)).size).toBe(4);
    expect(messagesAt(receiver)).toEqual(Array(4).fill('old 0'));
    expect(elsewhere.receiver.requests).toHaveLength(2);
    await webhooks[0].submit({ answers: { message: 'new 0' } });
    expect(messagesAt(receiver).slice(4)).toEqual(['new 0']);
    expect(await act('retry')).toEqual({ count: 0, continuing: false });

    const atOnce = [];
    while (receiver.held.size > 0) {
      receiver.release();
      receiver.hold();
      await steps(1, SECOND);
      atOnce.push(receiver.held.size);
    }
    expect(atOnce.slice(0, 2)).toEqual([5, 7]);
    expect(Math.max(...atOnce)).toBe(MOST_RECOVERING_AT_ONCE);
    expect([receiver.keys.length, new Set(receiver.keys).size]).toEqual([81, 81]);
    expect(await progress()).toMatchObject({ running: false, total: 82, remaining: 0 });
    expect(await query(sql`select origin from recovery_paces`)).toEqual([]);
  });

  it('slows down for a host that still fails, waits after a 429, and starts afresh when asked again', async () => {
    const { receiver } = await outage(2, 12);
    const tried = () => new Set(receiver.keys).size;
    receiver.answer(500);
    await act('retry');
    await steps(8, SECOND);
    expect(tried()).toBeLessThanOrEqual(10);
    expect(await progress()).toMatchObject({ running: true, slowed: true });

    receiver.answer(200);
    const again = await act('retry');
    expect(again.count).toBe(tried());
    receiver.requests.length = 0;
    receiver.behaviour = (response, { path }) =>
      response.writeHead(path === '/0' ? 429 : 200, { 'retry-after': '20' }).end();
    await steps(1, SECOND);
    const before = receiver.requests.length;
    expect(before).toBeGreaterThan(1);
    receiver.answer(200);
    await steps(3, 5 * SECOND);
    expect(receiver.requests).toHaveLength(before);
    await finish();
    expect(tried()).toBe(24);
  });

  it('is not held up by broken addresses on the same host', async () => {
    const { receiver } = await outage(4, 6);
    const healthy = await withFailures(30, { receiver, config: { url: `${receiver.url}/well` } });
    receiver.behaviour = (response, { path }) => response.writeHead(path === '/well' ? 200 : 500).end();
    await act('retry');
    await steps(20, 500);
    expect(await healthy.card()).toMatchObject({ deliveredCount: 30 });
  });

  it('starts gently after a long pause, however fast it was going before', async () => {
    const { receiver } = await outage(1, 8);
    await act('retry');
    await query(sql`update recovery_paces set rate = 100`);
    await act('pause');
    await pass(HOUR);
    await act('resume');
    await steps(1);
    expect(receiver.requests).toHaveLength(4);
  });

  it('paces what a pause caught in a long wait, which a success would otherwise bring forward at once', async () => {
    const { id, receiver, store } = await withBacklog(8, { retry: 'persistent' });
    await query(sql`update deliveries set state = 'retrying', attempts = 12, attempts_used = 12,
      changed_at = changed_at - ${MINUTE}, due_at = due_at + ${HOUR} where destination_id = ${id}`);
    await store({ answers: { message: 'new 0' } });
    await act('resume');
    expect(await progress()).toMatchObject({ total: 9 });
    await steps(1);
    expect(messagesAt(receiver).sort()).toEqual(['old 0', 'old 1', 'old 2', 'old 3']);
  });

  it('shows parked rows as waiting, and lets nothing but their turn or their own Retry send them', async () => {
    const { id, receiver, submit, card, rows, change } = await withFailures(3, { retry: 'persistent' });
    const held = await withBacklog(2);
    await act('retry');
    await act('resume');
    expect(await card()).toMatchObject({ failedCount: 0, waitingCount: 3, nextAttemptAt: null });
    expect(await rows()).toMatchObject(
      Array(3).fill({ status: 'retrying', waitsFor: 'recovery', nextAttemptAt: null }),
    );
    await world.sweep();
    await pass(HOUR);
    expect(await findTroubles(world.database, [id, held.id], clock.timeOfDay())).toEqual([]);

    await submit({ answers: { message: 'new 0' } });
    await change({ config: { url: `${receiver.url}/moved` } });
    await world.live(8 * SECOND);
    expect([messagesAt(receiver), held.receiver.keys]).toEqual([['new 0'], []]);

    await world.get(RepairService).retryDelivery(world.actor, (await rows())[1].id);
    await world.rest();
    expect(receiver.requests).toHaveLength(2);
    expect(await progress()).toMatchObject({ remaining: 4 });
    await finish();
    expect(messagesAt(receiver).sort()).toEqual(['new 0', 'old 0', 'old 1', 'old 2']);
    expect(held.receiver.requests).toHaveLength(2);
  });

  it('strands nothing after a crash, a pause, turning off, a removal or a clock that goes back', async () => {
    const { receiver, webhooks } = await outage(4, 3);
    const [kept, paused, off, removed] = webhooks;
    await act('retry');
    await paused.change({ paused: true });
    await off.change({ enabled: false });
    await world.get(DestinationsService).remove(world.actor, removed.id);
    receiver.hold();
    await steps(1);
    await world.kill();
    receiver.release();
    clock.set(-HOUR);
    await world.addWorker();
    await world.live(20 * SECOND);
    await finish();
    expect(await kept.card()).toMatchObject({ deliveredCount: 3, waitingCount: 0 });
    expect(await off.card()).toMatchObject({ skippedCount: 3, waitingCount: 0 });
    expect(await progress()).toMatchObject({ running: false, remaining: 0, paused: 3 });

    await paused.change({ paused: false });
    await finish();
    expect(await paused.card()).toMatchObject({ deliveredCount: 3 });
    clock.set(HOUR);
  });

  it.runIf(name === 'postgres')('passes over a destination that is being removed just then', async () => {
    const [removed] = (await outage(2, 1)).webhooks;
    const blocked = sql`select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
    let retried;
    await world.database.transaction(async (tx) => {
      await tx.query(sql`delete from destinations where id = ${removed.id}`);
      retried = act('retry');
      await expect.poll(() => query(blocked)).toHaveLength(1);
    });
    expect(await retried).toMatchObject({ count: 1 });
  });

  it('keeps the order of a destination that sends in order, also when it is retried midway', async () => {
    const { receiver, submit } = await withFailures(6, { ordered: true });
    receiver.answer(500);
    await act('retry');
    await submit({ answers: { message: 'new 0' } });
    await steps(1);
    expect(messagesAt(receiver)).toEqual(['old 0']);
    receiver.answer(200);
    expect(await act('retry')).toMatchObject({ count: 1 });
    expect(await progress()).toMatchObject({ remaining: 7 });
    await finish();
    expect(messagesAt(receiver).slice(1)).toEqual([...[0, 1, 2, 3, 4, 5].map((n) => `old ${n}`), 'new 0']);
  });

  it('puts no line of old deliveries before a new one under a rate limit', async () => {
    const { receiver, submit } = await withFailures(6, { rateLimit: { requests: 1, perSeconds: 60 } });
    await act('retry');
    await steps(4, SECOND);
    await submit({ answers: { message: 'new 0' } });
    await steps(7, MINUTE + SECOND);
    expect(messagesAt(receiver)).toEqual(['old 0', 'old 1', 'new 0', 'old 2', 'old 3', 'old 4', 'old 5']);
  });

  it('covers only what it is given, and says what has to wait or is left out', async () => {
    const early = await withFailures(2);
    const since = new Date(clock.timeOfDay()).toISOString();
    const [paused, off, broken, late] = (await outage(4, 1)).webhooks;
    await paused.change({ paused: true });
    await off.change({ enabled: false });
    const connectionId = randomUUID();
    await query(sql`insert into connections (id, workspace_id, provider, label, sealed_credential, broken_at, created_at)
      values (${connectionId}, ${workspaceId}, 'slack', 'Acme', '', 1, 0)`);
    await query(sql`update destinations set connection_id = ${connectionId} where id = ${broken.id}`);
    late.receiver.answer(500);
    await late.submit();
    late.receiver.answer(200);

    const one = { destinations: 1, deliveries: 1 };
    expect(await act('preview', { action: 'retry', since })).toEqual({
      deliveries: 3,
      destinations: 2,
      forms: 2,
      held: [{ reason: 'paused', ...one }],
      leftOut: [
        { reason: 'reconnect_needed', ...one },
        { reason: 'turned_off', ...one },
      ],
    });
    await expect(act('retry', { destinationIds: [early.id, randomUUID()] })).rejects.toMatchObject({
      status: 404,
    });
    expect(await act('retry', { group: 'over' })).toMatchObject({ count: 0 });
    expect(await act('retry', { since })).toEqual({ count: 3, continuing: false });
    expect(await act('retry', { destinationIds: [early.id, early.id] })).toMatchObject({ count: 2 });

    expect(await act('switchToPersistent')).toMatchObject({ count: 5 });
    expect(await act('preview', { action: 'pause' })).toMatchObject({ destinations: 3, deliveries: 4 });
    expect([(await act('pause')).count, (await act('pause')).count]).toEqual([3, 0]);
    expect(await late.card()).toMatchObject({ paused: true, retry: 'persistent' });
  });

  it('parks a large backlog in the background, and ends a pause only when none of it can flood', async () => {
    const { id, receiver, card, change } = await withBacklog(1);
    const newIds = name === 'postgres' ? sql`gen_random_uuid()` : sql`lower(hex(randomblob(16)))`;
    await query(sql`with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 2599)
      insert into deliveries (id, destination_id, submission_id, revision_id, event, resend, state, due_at,
        budget_started_at, queued_at, changed_at)
      select ${newIds}, destination_id, submission_id, revision_id, event, n, state, due_at, queued_at, queued_at, queued_at
      from deliveries cross join numbers where destination_id = ${id}`);
    expect(await act('resume')).toEqual({ count: 1, continuing: true });
    expect(await act('resume')).toMatchObject({ count: 0 });
    expect(await act('pause')).toMatchObject({ count: 1 });
    await pass(MINUTE);
    await world.get(Recoveries).carryOn();
    expect(await card()).toMatchObject({ paused: true });

    const resumeAfresh = async () => {
      await query(sql`update deliveries set due_at = queued_at where destination_id = ${id}`);
      await query(sql`delete from recoveries`);
      await act('resume');
    };
    await resumeAfresh();
    await change({ paused: true });
    await pass(MINUTE);
    await world.get(Recoveries).carryOn();
    expect(await card()).toMatchObject({ paused: true });
    expect(
      await query(
        sql`select action from audit_entries where target_id = ${id} order by created_at desc, id desc limit 2`,
      ),
    ).toEqual([{ action: 'repair.paused' }, { action: 'repair.resumed' }]);

    await resumeAfresh();
    await world.kill();
    await world.addWorker();
    await pass(2 * SECOND);
    await world.get(Recoveries).carryOn();
    await world.sweep();
    expect(await card()).toMatchObject({ paused: false, waitingCount: 2600 });
    expect(await progress()).toMatchObject({ total: 2600, remaining: 2600 });
    expect(receiver.requests).toEqual([]);
  });
});
