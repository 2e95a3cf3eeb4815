export const BOOKING_CHANGES = ['made', 'moved', 'updated', 'cancelled'] as const;
export type BookingChangeName = (typeof BOOKING_CHANGES)[number];
