import { expect, it } from 'vitest';
import { dominantState } from './response-states';

it.for([
  ['partial failed, complete queued', 'failed'],
  ['complete delivered, complete failed', 'failed'],
  ['complete retrying, complete queued', 'retrying'],
  ['partial delivered, complete queued', 'queued'],
  ['partial skipped, complete delivered', 'delivered'],
  ['complete delivered, complete skipped', 'delivered'],
  ['partial delivered', 'delivered'],
  ['partial delivered, complete skipped', 'skipped'],
])('a destination with %s shows %s', ([history, shown]) => {
  const deliveries = history
    .split(', ')
    .map((each) => each.split(' '))
    .map(([event, state]) => ({ event, state }));
  expect([dominantState(deliveries), dominantState(deliveries.toReversed())]).toEqual([shown, shown]);
});
