import type { Field } from '../../form/definition';
import { ratingScale } from './rating-scale';

/** What a scale's ends mean, on one line, for a page without scripts. Empty for any other field. */
export function scaleEndsText(field: Field): string {
  if (field.type !== 'rating') return '';
  const { min, max } = ratingScale(field);
  return [field.minLabel && `${min} – ${field.minLabel}`, field.maxLabel && `${max} – ${field.maxLabel}`]
    .filter(Boolean)
    .join(', ');
}
