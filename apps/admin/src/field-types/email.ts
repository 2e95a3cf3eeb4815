import { AtSign } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const email: FieldEditor = { name: 'Email', icon: AtSign, initial: { key: 'email', label: 'Email' } };
