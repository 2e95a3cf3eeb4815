import { Phone } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const phone: FieldEditor = { name: 'Phone', icon: Phone, initial: { key: 'phone', label: 'Phone' } };
