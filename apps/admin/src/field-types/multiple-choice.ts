import { ListChecks } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const multipleChoice: FieldEditor = {
  name: 'Multiple choice',
  icon: ListChecks,
  bounds: { min: 'Fewest ticked', max: 'Most ticked' },
};
