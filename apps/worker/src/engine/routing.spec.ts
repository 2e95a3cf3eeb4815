import { randomUUID } from 'node:crypto';
import { sql } from '@waybill/database';
import {
  CatchUp,
  DestinationsService,
  RepairService,
  Retention,
  Sender,
  TestSender,
} from '@waybill/delivery';
import { DAY, MINUTE } from '@waybill/domain';
import { SelectionService } from '@waybill/submissions';
import { DATABASES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { BOTH_PHASES, engineOn } from './engine.fixture';

const ONLY_YES = { condition: { type: 'answer', key: 'message', operator: 'is', value: 'yes' } };
const [YES, NO] = ['yes', 'no'].map((message) => ({ answers: { message } }));
const UNMET = { status: 'skipped', error: "The response does not meet the destination's condition." };
const messagesAt = ({ bodies }) => bodies.map(({ data }) => data.message);

describe.each(DATABASES)("a destination's trigger and condition, %s", (name) => {
  const world = engineOn(name);
  const { newWebhook, pass, workspaceId } = world;
  const repairs = () => world.get(RepairService);
  const resend = (id, destinationIds) =>
    world.get(SelectionService).resend(world.actor, id, destinationIds).finally(world.rest);

  describe('as they are when an attempt begins', () => {
    it('skip what waited through a pause, with the reason and without an attempt', async () => {
      const { receiver, submit, submitMany, change, detail, card } = await newWebhook({
        paused: true,
        ...BOTH_PHASES,
      });
      const [partial, unwanted] = [await submit({ ...YES, phase: 'partial' }), await submit(NO)];
      await Promise.all([submitMany(20, YES), submitMany(20, NO)]);
      await change({ ...ONLY_YES, config: { triggerOn: ['complete'] }, concurrency: 2, paused: false });

      expect(messagesAt(receiver)).toEqual(Array(20).fill('yes'));
      expect(await detail(unwanted)).toMatchObject({ ...UNMET, attempts: 0, transcript: [] });
      expect((await detail(partial)).error).toBe('The destination no longer takes partial responses.');
      expect(await card()).toMatchObject({ status: 'healthy', skippedCount: 22, waitingCount: 0 });
    });

    it('skip what is retrying, and what failed and is retried', async () => {
      const { id, receiver, submit, change, detail } = await newWebhook();
      receiver.answer(500);
      const failed = await submit(NO);
      await pass(MINUTE);
      const retrying = await submit(NO);
      await change(ONLY_YES);
      receiver.answer(200);
      await repairs().retryDestination(world.actor, id);
      await pass(MINUTE);

      expect(receiver.requests).toHaveLength(6);
      expect([await detail(failed), await detail(retrying)]).toMatchObject([
        { ...UNMET, attempts: 5 },
        { ...UNMET, attempts: 1 },
      ]);
    });

    it('stop the retry of an attempt that was in flight when its answers ceased to match', async () => {
      const { receiver, submit, detail } = await newWebhook(ONLY_YES);
      const sessionId = randomUUID();
      receiver.hold();
      await submit({ sessionId, ...YES });
      await submit({ sessionId, ...NO });
      receiver.release(500);
      await pass(MINUTE);
      expect(await detail()).toMatchObject({ ...UNMET, attempts: 1 });
    });

    it('let through the answers of a resubmit that comes just after the earlier ones were excluded', async () => {
      const { receiver, store, change } = await newWebhook({ paused: true });
      const sessionId = randomUUID();
      await store({ sessionId, ...NO });
      const sender = world.get(Sender);
      const { attempt } = sender;
      const resubmitted = new Promise((resolve) => {
        sender.attempt = async (...args) => {
          sender.attempt = attempt;
          const finished = await attempt(...args);
          resolve(await store({ sessionId, ...YES }));
          return finished;
        };
      });
      await Promise.all([change({ ...ONLY_YES, paused: false }), resubmitted]);
      await expect.poll(() => messagesAt(receiver)).toEqual(['yes']);
    });

    it('spare only a test and what was ticked in Re-send, also on a retry', async () => {
      const { id, receiver, submit, change, rows } = await newWebhook({ paused: true });
      const [ticked, unticked] = [await submit(NO), await submit({ answers: { message: 'never' } })];
      expect((await resend(unticked)).held).toEqual([{ id, label: expect.any(String), reason: 'paused' }]);
      await change(ONLY_YES);
      await resend(ticked, [id]);
      receiver.answer(500);
      await change({ paused: false });
      await pass(MINUTE);
      receiver.answer(200);
      await repairs().retryDestination(world.actor, id);
      await world.get(TestSender).send(world.actor, id);
      await world.rest();

      const delivered = (await rows()).filter(({ status }) => status === 'delivered');
      expect(new Set(delivered.map(({ submissionId }) => submissionId))).toEqual(new Set([ticked, null]));
      expect(messagesAt(receiver)).not.toContain('never');
    });
  });

  describe('when a response arrives', () => {
    it('count it once while it is excluded, and make no delivery', async () => {
      const { id, submit, submitMany, change, card, rows } = await newWebhook({
        ...ONLY_YES,
        ...BOTH_PHASES,
      });
      const excluded = async () => (await card()).excludedCount;
      const sessionId = randomUUID();
      await submit({ sessionId, ...NO, phase: 'partial' });
      await submit({ sessionId, ...NO });
      const [[deleted, resent]] = await Promise.all([submitMany(5, NO), submitMany(5, NO)]);
      expect([await card(), await rows()]).toMatchObject([{ status: 'no_activity', excludedCount: 11 }, []]);

      await submit({ sessionId, ...YES });
      await resend(resent, [id]);
      await world.query(sql`delete from submissions where id = ${deleted}`);
      expect(await excluded()).toBe(8);
      await change({ condition: null });
      expect(await excluded()).toBe(8);
      await repairs().backfill(world.actor, id);
      expect(await excluded()).toBe(0);
    });

    it('are counted for the retention period, also for responses older than the count', async () => {
      const { id, formId, submit, card } = await newWebhook(ONLY_YES);
      await world.query(sql`update destinations set created_at = 0`);
      const [old] = [
        await submit(NO),
        await submit(NO),
        await submit(YES),
        await submit({ ...NO, phase: 'partial' }),
      ];
      await world.query(sql`delete from exclusions`);
      await world.query(
        sql`update revisions set submitted_at = submitted_at - ${91 * DAY} where submission_id = ${old}`,
      );
      await world.query(sql`insert into catch_ups values (${id}, ${JSON.stringify({ at: 0, id: formId })})`);
      await world.get(CatchUp).finishAll();
      expect((await card()).excludedCount).toBe(2);
      await world.get(Retention).purge();
      expect((await card()).excludedCount).toBe(1);

      await world.get(DestinationsService).remove(world.actor, id);
      expect(await world.query(sql`select * from exclusion_counts`)).toEqual([]);
    });
  });

  it('decide the count of past responses, which keeps dismissed ones apart, also after their purge', async () => {
    const { id, receiver, submit, change } = await newWebhook();
    const count = () => repairs().countBackfill(workspaceId, id, {});
    const backfill = async (request) =>
      (await repairs().backfill(world.actor, id, request).finally(world.rest)).count;
    const purge = async () => {
      await world.query(sql`update deliveries set changed_at = changed_at - ${91 * DAY}`);
      await world.get(Retention).purge();
    };
    await submit(YES);
    receiver.answer(500);
    await submit(YES);
    await pass(MINUTE);
    await repairs().dismissDestination(world.actor, id);
    receiver.answer(200);
    await change({ enabled: false });
    for (const request of [YES, YES, NO, { ...YES, phase: 'partial' }]) await submit(request);
    await change({ enabled: true, ...ONLY_YES });

    const counted = {
      responseCount: 2,
      bookingCount: 0,
      dismissedCount: 1,
      mailsRespondents: false,
      nextCursor: null,
    };
    expect(await count()).toEqual(counted);
    await purge();
    expect(await count()).toEqual(counted);
    expect([await backfill({ includeDismissed: false }), await backfill({})]).toEqual([2, 1]);
    await purge();
    expect(await count()).toMatchObject({ responseCount: 0, dismissedCount: 0 });
  });
});
