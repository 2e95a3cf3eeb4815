export * from './bookings';
export * from './intake';
export * from './responses';
