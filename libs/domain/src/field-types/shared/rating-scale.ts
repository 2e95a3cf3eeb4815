import type { Field } from '../../form/definition';

export function ratingScale({ min = 1, max = 5 }: Field): { min: number; max: number } {
  return { min, max };
}
