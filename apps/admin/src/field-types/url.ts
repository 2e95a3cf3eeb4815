import { Link } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const url: FieldEditor = {
  name: 'Web address',
  icon: Link,
  initial: { key: 'website', label: 'Website' },
};
