// Random histories of submissions, answers, pauses, deletions and passing time, on two workers. No sweep runs, so
// whatever is sent was woken.
import { randomUUID } from 'node:crypto';
import { sql } from '@waybill/database';
import { DestinationsService, RoundRunner } from '@waybill/delivery';
import { MINUTE, SECOND } from '@waybill/domain';
import { MemoryBudget, Share } from '@waybill/runtime';
import { SelectionService } from '@waybill/submissions';
import { DATABASES } from '@waybill/testing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BOTH_PHASES, engineOn } from './engine.fixture';

const event = (type, members = {}) => fc.record({ type: fc.constant(type), ...members });
const history = fc.record({
  cap: fc.integer({ min: 1, max: 4 }),
  retry: fc.constantFrom('standard', 'persistent'),
  ordered: fc.constantFrom(false, false, true),
  rateLimit: fc.constantFrom(null, null, { requests: 1, perSeconds: 1 }, { requests: 3, perSeconds: 2 }),
  /** In attempts. */
  memory: fc.constantFrom(1, 3, 1000),
  events: fc.array(
    fc.oneof(
      {
        weight: 8,
        arbitrary: event('submit', {
          who: fc.nat(7),
          phase: fc.constantFrom('partial', 'complete'),
          worker: fc.nat(1),
        }),
      },
      {
        weight: 6,
        arbitrary: event('answer', {
          count: fc.integer({ min: 1, max: 4 }),
          status: fc.constantFrom(200, 200, 500, 429),
        }),
      },
      { weight: 3, arbitrary: event('wait', { ms: fc.constantFrom(20, 300, 1100) }) },
      event('pause', { paused: fc.boolean() }),
      event('delete', { who: fc.nat(7) }),
      event('outage'),
    ),
    { minLength: 15, maxLength: 35 },
  ),
});

describe.each(DATABASES)('whatever happens, %s', (name) => {
  const world = engineOn(name);

  /** The next round that has results finds the database away. */
  function failNextSettle(worker) {
    const rounds = worker.get(RoundRunner);
    const { run, database } = rounds;
    rounds.run = (id, request, grant) => {
      if (request.finished.length === 0) return run(id, request, grant);
      const away = () => Promise.reject(Object.assign(new Error('Away.'), { code: 'ECONNRESET' }));
      rounds.database = { hot: { transaction: away } };
      const result = run(id, request, grant);
      Object.assign(rounds, { run, database });
      return result;
    };
  }

  async function play({ cap, retry, ordered, rateLimit, memory, events }) {
    await world.clear();
    for (let i = 0; i < 2; i++) await world.addWorker({ attempts: new Share(memory * 34 * 1024) });
    const settings = {
      concurrency: cap,
      retry,
      ordered,
      rateLimit,
      config: { ...BOTH_PHASES.config, timeoutSeconds: 30 },
    };
    const hook = await world.newWebhook(settings);
    const neighbour = await world.newWebhook({ formId: hook.formId });
    const { receiver } = hook;
    const sessions = Array.from({ length: 8 }, () => ({ sessionId: randomUUID() }));
    const log = { arrivals: [], mostOpen: 0, overlaps: [], submitted: [] };

    receiver.behaviour = (response, { key, body }) => {
      const { phase, submission } = JSON.parse(body);
      const arrival = { key, phase, who: submission.id, at: world.clock.now() };
      if ([...receiver.held].some((other) => other.arrival.who === arrival.who)) log.overlaps.push(key);
      receiver.held.add(Object.assign(response, { arrival }));
      log.arrivals.push(arrival);
      log.mostOpen = Math.max(log.mostOpen, receiver.held.size);
    };
    const answer = (count, status) => {
      for (const response of [...receiver.held].slice(0, count)) {
        response.arrival.status = status;
        receiver.held.delete(response.writeHead(status, { 'retry-after': '1' }).end());
      }
    };
    const pause = (paused) => world.get(DestinationsService).update(world.actor, hook.id, { paused });

    for (const [i, { type, who, ...rest }] of events.entries()) {
      const session = sessions[who];
      if (type === 'submit') {
        const request = { sessionId: session.sessionId, phase: rest.phase, answers: { message: `Try ${i}` } };
        session.id = await hook.store(request, world.workers[rest.worker]);
        log.submitted.push(`${session.id} ${rest.phase}`);
      }
      if (type === 'answer') answer(rest.count, rest.status);
      if (type === 'wait') await world.pass(rest.ms);
      if (type === 'pause') await pause(rest.paused);
      if (type === 'delete' && session.id)
        await world.get(SelectionService).remove(world.actor, hook.formId, [session.id]);
      if (type === 'outage') world.workers.forEach(failNextSettle);
      // Mostly the next event comes while the engine is still at work.
      if (i % 3 === 0) await world.rest();
      if (type === 'wait') for (const { engine } of world.workers) await engine.renewLeases();
    }

    await pause(false);
    const { behaviour: hold } = receiver;
    receiver.behaviour = (...request) => (hold(...request), answer(Infinity, 200));
    await world.rest();
    answer(Infinity, 200);
    await world.pass(10 * MINUTE);
    return { ...log, hook, neighbour };
  }

  it('the cap, the rate and the order hold, each result is kept, no wake-up is lost, and counts are exact', async () => {
    let [requests, atCap] = [0, 0];
    await fc.assert(
      fc.asyncProperty(history, async (played) => {
        const { arrivals, mostOpen, overlaps, submitted, hook, neighbour } = await play(played);
        requests += arrivals.length;
        const cap = played.ordered ? 1 : played.cap;
        if (mostOpen === cap) atCap++;

        expect(mostOpen).toBeLessThanOrEqual(cap);
        if (played.rateLimit) {
          const { requests: most, perSeconds } = played.rateLimit;
          const tooSoon = arrivals
            .slice(most)
            .filter(({ at }, i) => at - arrivals[i].at <= perSeconds * SECOND);
          expect(tooSoon).toEqual([]);
        }
        if (played.ordered) {
          const places = arrivals.map(({ who, phase }) => submitted.indexOf(`${who} ${phase}`));
          expect(places).toEqual(places.toSorted((a, b) => a - b));
          expect(places).not.toContain(-1);
        }

        expect(overlaps).toEqual([]);
        const afterSuccess = (i, isEarlier) =>
          arrivals.slice(0, i).some((earlier) => earlier.status === 200 && isEarlier(earlier));
        const late = arrivals.filter(
          ({ who, phase }, i) =>
            phase === 'partial' &&
            afterSuccess(i, (earlier) => earlier.who === who && earlier.phase === 'complete'),
        );
        expect(late).toEqual([]);

        expect(arrivals.filter(({ key }, i) => afterSuccess(i, (earlier) => earlier.key === key))).toEqual(
          [],
        );
        const recorded =
          await world.query(sql`select http_status from attempts join deliveries on id = delivery_id
          where destination_id = ${hook.id} and http_status is not null`);
        expect(recorded.map((row) => row.http_status).sort()).toEqual(
          arrivals.map(({ status }) => status).sort(),
        );

        expect(
          await world.query(
            sql`select id from deliveries where due_at is not null or lease_token is not null`,
          ),
        ).toEqual([]);
        for (const worker of world.workers)
          expect([worker.engine.states.size, worker.get(MemoryBudget).attempts.used]).toEqual([0, 0]);

        for (const { card, rows } of [hook, neighbour]) {
          const count = async (state) =>
            (await rows()).filter(
              ({ status, submissionId }) => status === state && (state !== 'failed' || submissionId),
            ).length;
          expect(await card()).toMatchObject({
            waitingCount: 0,
            deliveredCount: await count('delivered'),
            failedCount: await count('failed'),
            skippedCount: await count('skipped'),
          });
        }
      }),
      { numRuns: 20, endOnFailure: true },
    );
    expect(requests).toBeGreaterThan(50);
    expect(atCap).toBeGreaterThan(5);
  });
});
