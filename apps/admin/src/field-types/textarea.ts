import { TextAlignStart } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const textarea: FieldEditor = { name: 'Long text', icon: TextAlignStart };
