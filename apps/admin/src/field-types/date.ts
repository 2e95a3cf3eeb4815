import { Calendar } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const date: FieldEditor = { name: 'Date', icon: Calendar };
