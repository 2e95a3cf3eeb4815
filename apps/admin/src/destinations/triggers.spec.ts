import { expect, it } from 'vitest';
import { triggerWords } from './triggers';

it.each([
  [['booking'], 'Bookings'],
  [['booking', 'complete'], 'Complete responses, and bookings'],
  [['complete', 'partial'], 'Partial and complete responses'],
  [['partial'], 'Partial responses'],
])('words the triggers %j', (triggerOn, words) => {
  expect(triggerWords(triggerOn)).toBe(words);
});
