export * from './bookings';
export * from './intake';
export * from './responses';
export * from './identity';
export * from './insights';
export * from './later';
export * from './people';
export * from './retention';
