import { expect, it } from 'vitest';
import { wordsAtEnd } from './repair-words';

const group = (failedCount, waitingCount, cause = 'unavailable') => ({ cause, failedCount, waitingCount });

it.each([
  [0, [], 'success', '12 deliveries were sent, and nothing is left.'],
  [0, [group(0, 7, 'paused')], 'success', '12 deliveries were sent, and nothing is left.'],
  [
    0,
    [group(1, 0), group(0, 2)],
    'warning',
    '1 delivery is still undelivered. 2 deliveries are still being tried.',
  ],
  [0, [group(0, 2)], 'accent', '2 deliveries are still being tried.'],
  [3, [group(0, 3)], 'warning', '3 deliveries are held by a pause.'],
])('a repair that ends with %i paused and %j is told of as a %s', (paused, groups, tone, text) => {
  expect(wordsAtEnd({ total: 12, paused }, groups)).toMatchObject({ tone, text });
});
