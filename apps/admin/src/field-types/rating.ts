import { Star } from '@lucide/vue';
import type { FieldEditor } from './field-editor';
import RatingScale from './RatingScale.vue';

export const rating: FieldEditor = { name: 'Rating', icon: Star, settings: RatingScale };
