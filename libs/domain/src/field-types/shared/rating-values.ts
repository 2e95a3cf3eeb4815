// Apart from the scale, because only a view needs it, and the SDK's core would carry it.
import type { Field } from '../../form/definition';
import { ratingScale } from './rating-scale';

export function ratingValues(field: Field): string[] {
  const { min, max } = ratingScale(field);
  // A draft may hold any bounds.
  return Array.from({ length: Math.min(max - min + 1, 11) }, (_, offset) => String(min + offset));
}
