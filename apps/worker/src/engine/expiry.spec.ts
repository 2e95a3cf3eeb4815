import { randomUUID } from 'node:crypto';
import { insightsQuerySchema, setRetentionSchema } from '@waybill/contracts';
import { sql } from '@waybill/database';
import { AbandonedResponses, DestinationsService, RepairService, Retention } from '@waybill/delivery';
import { DAY, HOUR, MINUTE } from '@waybill/domain';
import { Expiry, InsightsService, RetentionService, SelectionService } from '@waybill/submissions';
import { DATABASES, seedResponses } from '@waybill/testing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BOTH_PHASES, engineOn } from './engine.fixture';

const PARTIAL = { phase: 'partial' };
const nonZero = (counts) => Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));

describe.each(DATABASES)('retention of responses, %s', (name) => {
  const world = engineOn(name);
  const { actor, workspaceId, query } = world;
  const thenRest = (work) => work.finally(world.rest);
  const purge = () => world.get(Retention).purge();
  const expire = () => Promise.all(world.workers.map((worker) => worker.get(Expiry).removeDue()));
  const repair = (action, id) => thenRest(world.get(RepairService)[action](actor, id));
  const later = (days) => world.clock.set(days * DAY + 1);

  async function newForm(times, settings) {
    const hook = await world.newWebhook(settings);
    const service = world.get(RetentionService);
    const set = (given) => service.set(actor, hook.formId, setRetentionSchema.parse(given));
    if (times) await set(times);
    return {
      ...hook,
      set,
      async count(given = times) {
        const { removable, kept } = await service.count(
          workspaceId,
          hook.formId,
          setRetentionSchema.parse(given),
        );
        return nonZero({ ...removable, ...kept });
      },
      dismissPurged: () => service.dismissPurgedFailures(actor, hook.formId),
      async fail(request) {
        hook.receiver.answer(410);
        const id = await hook.submit(request);
        await world.pass(MINUTE);
        hook.receiver.answer(200);
        return id;
      },
      /** The responses that are left after a run in the next hour. */
      async left() {
        world.clock.set(HOUR);
        await expire();
        const rows = await query(sql`select id from submissions where form_id = ${hook.formId} order by id`);
        return rows.map(({ id }) => id);
      },
    };
  }

  it('is off until it is confirmed, and gives each kind its time from its last activity', async () => {
    const form = await newForm();
    const returning = { sessionId: randomUUID(), ...PARTIAL };
    const [complete, , , returned] = [
      await form.submit(),
      await form.submit(PARTIAL),
      await form.submit({ honeypot: 'x' }),
      await form.submit(returning),
    ];
    later(8);
    await form.submit({ ...returning, answers: { message: 'Back again' } });
    expect(await form.left()).toHaveLength(4);

    const times = { days: 30, partialDays: 7, spamDays: 1 };
    expect(await form.count(times)).toEqual({ partial: 1, spam: 1 });
    await expect(form.set(times)).rejects.toThrow('remove 2 responses at once');
    await form.set({ ...times, confirmed: true });
    await form.set(times);
    await world.addWorker();
    expect(await form.left()).toEqual([complete, returned]);
    const [{ at }] = await query(sql`select next_run_at as at from form_retention`);
    expect(at % HOUR).toBe(0);
    later(7);
    expect(await form.left()).toEqual([complete]);
    await form.set({});
    later(30);
    expect(await form.left()).toEqual([complete]);

    const entries = await query(sql`select action, details from audit_entries where form_id = ${form.formId}
      and action in ('form.retention_changed', 'responses.expired') order by id`);
    expect(entries.map(({ details }) => JSON.parse(details))).toMatchObject([
      { days: { from: null, to: 30 } },
      { count: 1, kind: 'spam' },
      { count: 1, kind: 'partial' },
      { count: 1, kind: 'partial' },
      { days: { from: 30, to: null } },
    ]);
  });

  it('keeps a purged failure until it is delivered or dismissed, even without its destination', async () => {
    const form = await newForm({ days: 1 });
    const first = await form.fail();
    later(91);
    expect(await form.count()).toEqual({ failed: 1 });
    await purge();
    expect([await form.left(), await form.count()]).toEqual([[first], { purgedFailure: 1 }]);

    // The delivery that makes up for it is purged in its turn.
    await repair('backfill', form.id);
    const second = await form.fail();
    later(91);
    await purge();
    expect(await form.left()).toEqual([second]);
    await world.get(DestinationsService).remove(actor, form.id);
    expect(await form.left()).toEqual([second]);
    await form.dismissPurged();
    expect(await form.left()).toEqual([]);
  });

  it('keeps what an earlier release may have purged undelivered', async () => {
    const form = await newForm({ days: 1 });
    const [, lost] = [await form.submit(), await form.fail(), await form.submit(PARTIAL)];
    await query(sql`delete from deliveries where submission_id = ${lost}`);
    later(91);
    await purge();
    await query(sql`insert into untraced_purges values (${form.id}, ${await world.database.now()})`);
    expect([await form.left(), await form.count()]).toEqual([[lost], { unknownHistory: 1 }]);
    await form.dismissPurged();
    expect(await form.left()).toEqual([]);
  });

  it('waits for an abandoned response to go out, for a link to expire and for a meeting to be over', async () => {
    const form = await newForm({ days: 1 }, { abandoned: { afterMinutes: 30 } });
    const sessionId = randomUUID();
    const [, linked, booked] = [
      await form.submit(PARTIAL),
      await form.submit({ sessionId, ...PARTIAL }),
      await form.submit(),
    ];
    const now = await world.database.now();
    await query(sql`insert into bookings (submission_id, provider, external_id, status, verified, starts_at, booked_at)
      values (${booked}, 'calcom', 'a', 'booked', ${true}, ${now + 40 * DAY}, ${now})`);
    await query(sql`
      insert into resume_links (id, form_id, session_id, token_hash, address, address_key, form_version, progress, file_ids,
        saved_in, basis, mail_state, mail_attempts, created_at, expires_at)
      values (${sessionId}, ${form.formId}, ${sessionId}, 'a', 'a', 'a', 1, '{}', '[]', '', '', 'sent', 1, ${now}, ${now + 30 * DAY})`);
    later(2);
    expect([(await form.left()).length, await form.count()]).toEqual([3, { toBeAbandoned: 2, meeting: 1 }]);
    await thenRest(world.get(AbandonedResponses).queueDue());
    expect([await form.left(), await form.count()]).toEqual([[linked, booked], { link: 1, meeting: 1 }]);
    later(38);
    expect(await form.left()).toEqual([booked]);
    later(1);
    expect(await form.left()).toEqual([]);
  });

  it.each([
    ['a Re-send', (form, id) => world.get(SelectionService).resend(actor, id)],
    ['turning it off', (form) => form.set({})],
  ])('gives way to %s between the look and the removal', async (_, interfere) => {
    const form = await newForm({ days: 1 });
    const id = await form.submit();
    await form.change({ paused: true });
    later(2);
    const { erasure } = world.get(Expiry);
    const real = erasure.deleteInBatches.bind(erasure);
    let looks = 0;
    erasure.deleteInBatches = (...args) => (looks++, interfere(form, id).then(() => real(...args)));
    expect([await form.left(), looks]).toEqual([[id], 1]);
  });

  it('looks again at a bounded number of kept responses in each run, and comes to them all', async () => {
    const form = await newForm({ days: 1 });
    const instance = { env: { DATABASE_URL: name === 'postgres' }, sql: (text) => query(sql([text])) };
    await seedResponses(instance, {
      formId: form.formId,
      count: 5001,
      startAt: 1,
      destinationId: form.id,
      failedWhere: 'true',
    });
    const newest = (await form.left()).at(-1);
    await query(sql`delete from deliveries where submission_id = ${newest}`);
    expect([(await form.left()).length, (await form.left()).length]).toEqual([5001, 5000]);
  });

  it.runIf(name === 'postgres')(
    'an erasure holds no delivery while a round of its destination is open',
    async () => {
      const form = await newForm();
      await form.change({ paused: true });
      const ids = [await form.submit(), await form.submit()];
      const waiting = sql`select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
      let erasing;
      await world.database.transaction(async (round) => {
        await round.query(sql`select 1 from destinations where id = ${form.id} for no key update`);
        await round.query(sql`select 1 from deliveries where submission_id = ${ids[1]} for no key update`);
        erasing = world.get(SelectionService).remove(actor, form.formId, ids);
        await expect.poll(() => query(waiting), { timeout: 10_000 }).toHaveLength(1);
        await round.query(
          sql`select 1 from deliveries where submission_id = ${ids[0]} for no key update nowait`,
        );
      });
      expect(await erasing).toEqual({ count: 2 });
    },
  );

  it('leaves the counts of insights, without the answers', async () => {
    const formId = await world.newForm({
      steps: [{ fields: [{ key: 'seats', type: 'number', label: 'Seats' }] }],
    });
    const form = await newForm({ days: 1 }, { formId });
    await form.submit({ answers: { seats: 12 } });
    const day = new Date(await world.database.now()).toISOString().slice(0, 10);
    const insights = () =>
      world
        .get(InsightsService)
        .ofForm(workspaceId, formId, insightsQuerySchema.parse({ from: day, to: day }));
    expect(await insights()).toMatchObject({ completions: 1, questions: [{ sum: 12 }] });
    later(2);
    expect(await form.left()).toEqual([]);
    expect(await insights()).toMatchObject({
      completions: 1,
      delivered: 1,
      questions: [{ answered: 0, sum: 0 }],
    });
  });

  const event = (type, members = {}) => fc.record({ type: fc.constant(type), ...members });
  const submit = event('submit', {
    who: fc.nat(5),
    phase: fc.constantFrom('partial', 'complete', 'complete'),
  });
  const history = fc.array(
    fc.oneof(
      { weight: 5, arbitrary: submit },
      { weight: 3, arbitrary: event('answer', { status: fc.constantFrom(200, 410, 410, 503) }) },
      { weight: 4, arbitrary: event('wait', { days: fc.constantFrom(2, 91, 91) }) },
      event('pause', { paused: fc.boolean() }),
      event('repair', { action: fc.constantFrom('retryDestination', 'dismissDestination', 'backfill') }),
      event('resend', { who: fc.nat(5) }),
    ),
    { minLength: 12, maxLength: 20 },
  );

  async function play(events) {
    await world.clear();
    await world.addWorker();
    const form = await newForm({ days: 1 }, BOTH_PHASES);
    const sessions = Array.from({ length: 6 }, () => ({ sessionId: randomUUID() }));
    /** By response and event, the failures that nothing has made up for, whether or not their rows are left. */
    const purged = new Set();
    const settled = new Set();
    const deliveries = () => query(sql`select id, submission_id, event, state, problem from deliveries`);

    async function waitAndCheck({ days }) {
      later(days);
      const before = await deliveries();
      for (const { id, submission_id: of, event: sent, state, problem } of before) {
        if (settled.has(id) || (state !== 'delivered' && !problem?.includes('dismissed'))) continue;
        settled.add(id);
        for (const each of [sent, 'partial']) purged.delete(`${of} ${each}`);
      }
      await purge();
      const after = await deliveries();
      for (const { id, submission_id: of, event: sent, state } of before)
        if (state === 'failed' && !after.some((row) => row.id === id)) purged.add(`${of} ${sent}`);
      const open = after.filter(({ state }) => ['queued', 'retrying', 'failed'].includes(state));
      const owed = new Set([
        ...open.map((row) => row.submission_id),
        ...[...purged].map((key) => key.split(' ')[0]),
      ]);
      expect(await form.left()).toEqual([...owed].sort());
    }
    const actions = {
      wait: waitAndCheck,
      answer: ({ status }) => form.receiver.answer(status),
      pause: ({ paused }) => form.change({ paused }),
      repair: ({ action }) => repair(action, form.id),
      async submit({ who, phase }) {
        const { sessionId } = sessions[who];
        // A session that was completed long ago takes no more.
        await form.submit({ sessionId, phase }).catch((error) => expect(error.status).toBe(409));
      },
      async resend({ who }) {
        const [stored] = await query(
          sql`select id from submissions where session_id = ${sessions[who].sessionId}`,
        );
        if (stored) await thenRest(world.get(SelectionService).resend(actor, stored.id));
      },
    };
    for (const each of [...events, { type: 'wait', days: 2 }]) await actions[each.type](each);
  }

  it('removes all that is past its time, but nothing that is owed, whatever has happened', () =>
    fc.assert(fc.asyncProperty(history, play), { numRuns: 6, endOnFailure: true }));
});
