export * from './bookings';
export * from './intake';
export * from './responses';
export * from './identity';
export * from './insights';
export * from './later';
