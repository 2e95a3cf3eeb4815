import { ShieldCheck } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const consent: FieldEditor = {
  name: 'Consent',
  icon: ShieldCheck,
  labelInput: { label: 'What they agree to', rows: 3 },
  initial: { key: 'consent', label: 'I agree to be contacted about my request' },
};
