import { expect, it } from 'vitest';
import { changeSince } from './change';

const meeting = (externalId, status, startsAt) => ({ externalId, status, startsAt });

it.each([
  ['a first booking', null, meeting('a', 'booked', 9), 'made'],
  ['a request', null, meeting('a', 'pending', 9), null],
  ['the end of an unknown meeting', null, meeting('a', 'cancelled', 9), null],
  ['a booking after a cancellation', meeting('a', 'cancelled', 9), meeting('b', 'booked', 9), 'made'],
  ['a second cancellation', meeting('a', 'cancelled', 9), meeting('b', 'cancelled', 10), null],
  ['another time', meeting('a', 'booked', 9), meeting('b', 'booked', 10), 'moved'],
  ['a move from an unknown time', meeting('a', 'booked', null), meeting('b', 'booked', 10), 'moved'],
  ['a move that awaits the host', meeting('a', 'booked', 9), meeting('b', 'pending', 10), 'moved'],
  ["the host's confirmation", meeting('b', 'pending', 10), meeting('b', 'booked', 10), 'updated'],
  ['a time that becomes known', meeting('a', 'booked', null), meeting('a', 'booked', 9), 'updated'],
  ['a move there and back', meeting('a', 'booked', 9), meeting('c', 'booked', 9), null],
  ['a refused move', meeting('b', 'pending', 10), meeting('b', 'cancelled', 10), 'cancelled'],
])('names %s', (_, told, now, change) => {
  expect(changeSince(told, now)).toBe(change);
});
