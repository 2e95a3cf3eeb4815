export type { AnswerItem, FieldSetting, PostedSource, TextFormat, ValueKind } from './field-type';
export { ratingScale } from './shared/rating-scale';
export { ratingValues } from './shared/rating-values';
export * from './registry';
export { compareInOrder } from './shared/comparing';
export { scaleEndsText } from './shared/scale-ends';
