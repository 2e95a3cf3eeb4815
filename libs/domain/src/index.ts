export * from './booking';
export * from './delivery';
export * from './field-types';
export * from './form';
export * from './plain-letters';
export * from './changes';
