import fc from 'fast-check';
import { expect, it } from 'vitest';
import { rangeStart, shownRanges } from './number-ranges';

const number = fc.oneof(
  fc.integer({ min: -1100, max: 1100 }),
  fc.integer({ min: -1100, max: 1100 }).map((n) => n / 100),
  fc.double({ min: -1e15, max: 1e15, noNaN: true }),
);
const rangesOf = (numbers) => shownRanges(numbers.map((each) => ({ start: rangeStart(each), count: 1 })));

it('shows each number in exactly the range that holds it', () => {
  fc.assert(
    fc.property(fc.array(number, { maxLength: 60, size: 'max' }), (numbers) => {
      const ranges = rangesOf(numbers);
      const held = ranges.map(
        ({ atLeast, below }) => numbers.filter((n) => n >= atLeast && n < below).length,
      );
      expect(ranges.map(({ count }) => count)).toEqual(held);
      expect(held.reduce((sum, count) => sum + count, 0)).toBe(numbers.length);
    }),
  );
});

it('keeps few ranges narrow, and joins many', () => {
  const starts = (numbers) => rangesOf(numbers).map(({ atLeast }) => atLeast);
  expect(starts([0, 0.35, 7, 34, -34])).toEqual([-40, 0, 0.3, 7, 30]);
  expect(starts(Array.from({ length: 300 }, (_, n) => n + 1))).toEqual([1, 2, 5, 10, 20, 50, 100, 200]);
});
