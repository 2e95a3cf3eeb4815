import { Hash } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const number: FieldEditor = {
  name: 'Number',
  icon: Hash,
  bounds: { min: 'Lowest answer', max: 'Highest answer' },
};
