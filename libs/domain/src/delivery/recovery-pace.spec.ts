import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dealInTurn, MOST_RECOVERING_AT_ONCE, paceAfter, RECOVERY_RATE, roomIn } from './recovery-pace';
import { HOUR, MINUTE, SECOND } from './time';

const FIRST = { rate: RECOVERY_RATE.first, credit: 0, steppedAt: 0, restingUntil: 0 };
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** Steps every 100 ms against a host that answers after `latency`. Returns the number of requests made by then. */
function requestsIn(ms, latency, type) {
  let [pace, underWay, made] = [FIRST, [], 0];
  for (let now = 100; now <= ms; now += 100) {
    const ended = underWay.filter((at) => at + latency <= now);
    underWay = underWay.slice(ended.length);
    pace = paceAfter(
      pace,
      ended.map(() => ({ type })),
      now,
    );
    const room = roomIn(pace, underWay.length);
    pace.credit -= room;
    underWay.push(...Array(room).fill(now));
    made += room;
  }
  return made;
}

it('starts gently, and still gets a large backlog through', () => {
  expect(requestsIn(SECOND, 10, 'good')).toBeLessThanOrEqual(10);
  expect(requestsIn(10 * SECOND, 10, 'good')).toBeGreaterThan(400);
  expect(requestsIn(40 * SECOND, SECOND, 'good')).toBeGreaterThan(300);
  expect(requestsIn(20 * MINUTE, 10, 'good')).toBeGreaterThan(100_000);
});

it('tries a failing host about once a second, and never gives up on it', () => {
  expect(requestsIn(MINUTE, 10, 'failing')).toSatisfy((made) => made > 50 && made < 70);
});

it('lets an address that stays broken slow its origin, but not below the first rate', () => {
  const rateAfter = (rate, ...types) =>
    paceAfter(
      { ...FIRST, rate },
      types.map((type) => ({ type })),
      0,
    ).rate;
  expect([100, 10, 2].map((rate) => rateAfter(rate, 'still_failing'))).toEqual([50, 8, 2]);
  expect(rateAfter(2, 'still_failing', 'good')).toBe(2.5);
  expect(rateAfter(8, 'still_failing', 'failing', 'good')).toBe(4);
});

it('keeps its bounds whatever the host and the clock do', () => {
  const sign = fc.oneof(
    fc.record({ type: fc.constantFrom('good', 'neutral', 'failing', 'still_failing') }),
    fc.record({ type: fc.constant('limited'), waitMs: fc.nat(HOUR) }),
  );
  const step = fc.tuple(
    fc.integer({ min: -HOUR, max: HOUR }),
    fc.array(sign),
    fc.nat(MOST_RECOVERING_AT_ONCE),
  );
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      let [pace, now] = [FIRST, 100 * HOUR];
      for (const [elapsed, signs, underWay] of steps) {
        pace = paceAfter(pace, signs, (now += elapsed));
        const room = roomIn(pace, underWay);
        expect(underWay + room).toBeLessThanOrEqual(MOST_RECOVERING_AT_ONCE);
        if (signs.some(({ waitMs }) => waitMs > 0)) expect(room).toBe(0);
        pace.credit -= room;
      }
      expect(roomIn(paceAfter(pace, [], now + 30 * SECOND), 0)).toBeGreaterThan(0);
    }),
  );
});

it('deals all the room that can be taken, evenly and the first in line first', () => {
  fc.assert(
    fc.property(fc.nat(12), fc.array(fc.integer({ min: -1, max: 15 })), (room, most) => {
      const dealt = dealInTurn(room, most);
      const canTake = most.map((each) => Math.max(each, 0));
      expect(sum(dealt)).toBe(Math.min(room, sum(canTake)));
      dealt.forEach((share, i) => {
        expect(share).toBeLessThanOrEqual(canTake[i]);
        if (share < canTake[i])
          expect(dealt.filter((other, j) => other > share + (j < i ? 1 : 0))).toEqual([]);
      });
    }),
  );
});
