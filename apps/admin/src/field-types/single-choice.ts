import { CircleDot } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const singleChoice: FieldEditor = { name: 'Single choice', icon: CircleDot };
