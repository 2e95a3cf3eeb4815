import { EyeOff } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const hidden: FieldEditor = { name: 'Hidden value', icon: EyeOff, labelInput: { label: 'Name' } };
