import type { CurrentBooking } from './ledger';

export const BOOKING_CHANGES = ['made', 'moved', 'updated', 'cancelled'] as const;
export type BookingChangeName = (typeof BOOKING_CHANGES)[number];

type Meeting = Pick<CurrentBooking, 'externalId' | 'status' | 'startsAt'>;

/** What a booking has come to since a destination was last told of it. Null when there is nothing to tell. */
export function changeSince(told: Meeting | null, now: Meeting): BookingChangeName | null {
  if (!told || told.status === 'cancelled') return now.status === 'booked' ? 'made' : null;
  if (now.status === 'cancelled') return 'cancelled';
  const knowsTimes = told.startsAt !== null && now.startsAt !== null;
  if (knowsTimes ? told.startsAt !== now.startsAt : told.externalId !== now.externalId) return 'moved';
  return told.status === now.status && told.startsAt === now.startsAt ? null : 'updated';
}
