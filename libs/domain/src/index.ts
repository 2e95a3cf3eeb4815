export * from './booking';
export * from './delivery';
export * from './form';
export * from './plain-letters';
