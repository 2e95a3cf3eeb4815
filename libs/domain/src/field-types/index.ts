export type * from './field-type';
export { ratingScale, ratingValues } from './rating';
export * from './registry';
