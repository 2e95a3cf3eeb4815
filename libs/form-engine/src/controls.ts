// How each type of field is asked for, by the widget and by the SDK's props alike.
import type { FieldType, PublicField } from '@waybill/domain';

/** Which elements show a field. */
export type ControlKind =
  | 'input'
  | 'textarea'
  | 'select'
  | 'radios'
  | 'checkboxes'
  | 'checkbox'
  | 'file'
  | 'paragraph';

/** What chooses a phone's keyboard and the browser's autofill. */
export interface TypingAttributes {
  type?: 'text' | 'tel' | 'url' | 'date' | 'checkbox' | 'radio' | 'file';
  inputmode?: 'email' | 'decimal';
  autocomplete?: string;
  autocapitalize?: 'none';
  autocorrect?: 'off';
  spellcheck?: false;
  dir?: 'ltr';
  max?: string;
  rows?: number;
}

/** For text that a keyboard must not improve. */
const VERBATIM = { dir: 'ltr', autocapitalize: 'none', autocorrect: 'off', spellcheck: false } as const;

const AUTOFILL_BY_KEY = new Map([
  ['name', 'name'],
  ['fullname', 'name'],
  ['firstname', 'given-name'],
  ['lastname', 'family-name'],
  ['company', 'organization'],
  ['jobtitle', 'organization-title'],
]);

const CONTROLS: Record<
  Exclude<FieldType, 'hidden'>,
  [ControlKind, ((field: PublicField) => TypingAttributes)?]
> = {
  text: ['input', () => ({ type: 'text' })],
  textarea: ['textarea', () => ({ rows: 4 })],
  // Not type=email, whose value Chromium rewrites: straße.example becomes strasse.example.
  email: ['input', () => ({ ...VERBATIM, type: 'text', inputmode: 'email', autocomplete: 'email' })],
  phone: ['input', () => ({ ...VERBATIM, type: 'tel', autocomplete: 'tel' })],
  url: ['input', () => ({ ...VERBATIM, type: 'url', autocomplete: 'url' })],
  // Not type=number, which discards an unexpected decimal comma. A phone's decimal keypad has no minus sign.
  number: [
    'input',
    ({ min = -1 }) => ({ ...VERBATIM, type: 'text', inputmode: min >= 0 ? 'decimal' : undefined }),
  ],
  date: ['input', () => ({ type: 'date', max: '9999-12-31' })],
  single_choice: ['radios'],
  multiple_choice: ['checkboxes'],
  dropdown: ['select'],
  rating: ['radios'],
  consent: ['checkbox'],
  file: ['file'],
  text_block: ['paragraph'],
};

/** A step never lists a hidden field. */
const entryOf = ({ type }: PublicField) => CONTROLS[type as keyof typeof CONTROLS];

export function controlOf(field: PublicField): ControlKind {
  return entryOf(field)[0];
}

export function hasOptionInputs(field: PublicField): boolean {
  return controlOf(field) === 'radios' || controlOf(field) === 'checkboxes';
}

export function typingAttributesOf(field: PublicField): TypingAttributes {
  const own = entryOf(field)[1]?.(field);
  const guess = AUTOFILL_BY_KEY.get(field.key.toLowerCase().replace(/[_.-]/g, ''));
  return { ...own, autocomplete: field.autocomplete || own?.autocomplete || guess };
}

/** A half-entered date reads as empty. It must be an error, not a lost answer. */
export const UNREADABLE = '?';

export function textIn({ value, validity }: HTMLInputElement | HTMLTextAreaElement): string {
  return validity.badInput ? value || UNREADABLE : value;
}
