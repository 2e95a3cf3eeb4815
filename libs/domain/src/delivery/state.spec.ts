import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { errorText } from './problem';
import { RETRY_SCHEDULES } from './retry-schedule';
import { afterAttempt, isPending } from './state';
import { DAY, HOUR, SECOND } from './time';

const problem = { code: 'http_500', summary: 'The receiver answered HTTP 500.' };
const lapse = { code: 'destination_off', summary: 'The destination was turned off.' };
const random = fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true });
const now = fc.integer({ min: 0, max: 10 * DAY });
const failure = fc.oneof(
  fc.record({
    type: fc.constantFrom('retry', 'refused', 'reauthorize', 'skipped'),
    problem: fc.constant(problem),
  }),
  fc.record({ type: fc.constant('rate_limited'), problem: fc.constant(problem), waitMs: fc.nat(2 * DAY) }),
);
const delivery = fc.record({
  event: fc.constantFrom('partial', 'complete', 'test'),
  schedule: fc.constantFrom(...RETRY_SCHEDULES),
  budget: fc.record({ attemptsUsed: fc.integer({ min: 1, max: 2000 }), startedAt: fc.constant(0) }),
  rateLimits: fc.nat(2000),
  lapsed: fc.constantFrom(null, lapse),
});

/** Attempts a delivery whenever it is due until it is finished; gives the time of each attempt. */
function runOut(schedule, verdict, randoms) {
  const times = [];
  let last = { state: 'queued', dueAt: 0, attemptsUsed: 0, rateLimits: 0 };
  while (isPending(last.state)) {
    times.push(last.dueAt);
    const budget = { attemptsUsed: last.attemptsUsed + 1, startedAt: 0 };
    const jitter = randoms[times.length % randoms.length];
    last = afterAttempt(
      { event: 'complete', schedule, budget, rateLimits: last.rateLimits, lapsed: null },
      verdict,
      last.dueAt,
      jitter,
    );
  }
  return { times, waits: times.slice(1).map((time, i) => time - times[i]), state: last.state };
}
const randoms = fc.array(random, { minLength: 1, maxLength: 8 });

describe('an attempt', () => {
  it('that succeeded leaves its delivery delivered, whatever happened meanwhile', () => {
    fc.assert(
      fc.property(delivery, now, random, (attempted, at, jitter) => {
        expect(afterAttempt(attempted, { type: 'delivered' }, at, jitter)).toMatchObject({
          state: 'delivered',
          problem: null,
          dueAt: null,
        });
      }),
    );
  });

  it('that failed leaves it scheduled for later, or finished with a reason', () => {
    fc.assert(
      fc.property(delivery, failure, now, random, (attempted, verdict, at, jitter) => {
        const next = afterAttempt(attempted, verdict, at, jitter);
        expect(next.problem).toBe(attempted.lapsed ?? problem);
        if (attempted.lapsed || verdict.type === 'skipped') expect(next.state).toBe('skipped');
        else if (attempted.event === 'test' || ['refused', 'reauthorize'].includes(verdict.type))
          expect(next.state).toBe('failed');
        else expect(['retrying', 'failed']).toContain(next.state);
        expect(next.dueAt !== null && next.dueAt > at && next.dueAt <= at + HOUR).toBe(isPending(next.state));
      }),
    );
  });
});

describe('a receiver that always fails', () => {
  it('gets 5 attempts on Standard, after about 1, 2, 4 and 8 s', () => {
    fc.assert(
      fc.property(randoms, (jitters) => {
        const { waits, state } = runOut('standard', { type: 'retry', problem }, jitters);
        expect(state).toBe('failed');
        expect(waits).toHaveLength(4);
        waits.forEach((wait, i) =>
          expect(Math.abs(wait - 2 ** i * SECOND)).toBeLessThanOrEqual(2 ** i * 100),
        );
      }),
    );
  });

  it('is tried for 72 hours on Persistent, with waits that double up to an hour', () => {
    fc.assert(
      fc.property(randoms, (jitters) => {
        const { times, waits, state } = runOut('persistent', { type: 'retry', problem }, jitters);
        expect(state).toBe('failed');
        expect(times.at(-2)).toBeLessThan(72 * HOUR);
        expect(times.at(-1)).toBeGreaterThanOrEqual(72 * HOUR);
        const offSchedule = waits.filter((wait, i) => {
          const base = Math.min(2 ** i * SECOND, HOUR);
          return wait < base * 0.9 || wait > Math.min(base * 1.1, HOUR);
        });
        expect(offSchedule).toEqual([]);
      }),
    );
  });
});

describe('a rate limit', () => {
  it('is obeyed up to an hour at a time, and uses up attempts only after the first day', () => {
    fc.assert(
      fc.property(fc.integer({ min: 600 * SECOND, max: 2 * DAY }), randoms, (waitMs, jitters) => {
        const { times, waits } = runOut('standard', { type: 'rate_limited', problem, waitMs }, jitters);
        expect(new Set(waits)).toEqual(new Set([Math.min(waitMs, HOUR)]));
        expect(times.filter((time) => time >= DAY)).toHaveLength(5);
      }),
    );
  });

  it('that never ends costs a few hundred attempts at most, however short a wait it asks for', () => {
    fc.assert(
      fc.property(fc.nat(10 * SECOND), randoms, (waitMs, jitters) => {
        const { times, waits } = runOut('standard', { type: 'rate_limited', problem, waitMs }, jitters);
        expect(times.length).toBeLessThan(310);
        expect(Math.min(...waits)).toBeGreaterThanOrEqual(waitMs);
      }),
    );
  });

  it('of no time at all still waits a second', () => {
    const attempted = {
      event: 'complete',
      schedule: 'standard',
      rateLimits: 0,
      budget: { attemptsUsed: 1, startedAt: 0 },
    };
    expect(afterAttempt(attempted, { type: 'rate_limited', problem, waitMs: 0 }, 0, 0).dueAt).toBe(SECOND);
  });
});

it('an error is at most 500 characters, never cut inside one', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 700, size: 'max' }), (detail) => {
      const text = errorText(problem, detail);
      expect(text.length).toBeLessThanOrEqual(500);
      expect(text.isWellFormed()).toBe(true);
      expect(`${problem.summary} ${detail}`.startsWith(text.replace(/…$/, ''))).toBe(true);
    }),
  );
});
