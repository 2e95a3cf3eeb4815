import { Pilcrow } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const textBlock: FieldEditor = {
  name: 'Text block',
  icon: Pilcrow,
  labelInput: { label: 'Text', rows: 3 },
  initial: { key: 'text', label: 'Some words for your respondents' },
};
