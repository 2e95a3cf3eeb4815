import { expect, it } from 'vitest';
import { holdAfter } from './hold';

const limited = (waitMs = 1000) => ({ type: 'rate_limited', waitMs });
const delivered = { type: 'delivered' };
const NOW = 100_000;

it.each([
  ['a first limit is taken at its word', { heldUntil: null, holdStreak: 0 }, [limited()], 1000, 1],
  ['a whole window is one limit', { heldUntil: null, holdStreak: 0 }, [limited(), limited(3000)], 3000, 1],
  ['so are its stragglers', { heldUntil: NOW + 5000, holdStreak: 1 }, [limited()], 5000, 1],
  ['the fifth in a row is doubled twice', { heldUntil: NOW, holdStreak: 4 }, [limited()], 4000, 5],
  ['a longer wait is obeyed', { heldUntil: NOW, holdStreak: 4 }, [limited(90_000)], 90_000, 5],
  [
    'a success beside it starts the count again',
    { heldUntil: NOW, holdStreak: 9 },
    [delivered, limited()],
    1000,
    1,
  ],
  ['a success ends the row, but not the hold', { heldUntil: NOW + 700, holdStreak: 9 }, [delivered], 700, 0],
])('%s', (_, hold, verdicts, heldFor, holdStreak) => {
  expect(holdAfter(hold, verdicts, NOW)).toEqual({ heldUntil: NOW + heldFor, holdStreak });
});
