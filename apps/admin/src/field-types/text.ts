import { Type } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const text: FieldEditor = { name: 'Short text', icon: Type };
