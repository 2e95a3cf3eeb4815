export type * from './controller-types';
