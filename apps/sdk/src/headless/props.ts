// The props for a page's own elements, spelt as in HTML. A framework that spells them otherwise gives a `Spelling`.
import type { TypingAttributes } from '@waybill/form-engine';

/** A framework's own names for props. Null leaves a prop out. */
export type Spelling = Record<string, string | null>;

export type Spelt<Props, Names> = {
  [Name in keyof Props as Name extends keyof Names ? Names[Name] & string : Name]: Props[Name];
};

/** Also drops what is undefined, so that spreading the props does not undo the page's own. */
export function spell<Props extends object, Names extends Spelling>(
  props: Props,
  names: Names,
): Spelt<Props, Names> {
  const entries = Object.entries(props)
    .filter(([name, value]) => value !== undefined && names[name] !== null)
    .map(([name, value]) => [names[name] ?? name, value]);
  return Object.fromEntries(entries) as Spelt<Props, Names>;
}

/** What the browser's events and React's have in common. */
export interface PageEvent {
  target: EventTarget | null;
  preventDefault(): void;
}

export interface FormProps {
  id: string;
  method: 'dialog';
  novalidate: true;
  lang?: string;
  dir?: string;
  onSubmit: (event: PageEvent) => void;
}

export interface HeadingProps {
  id: string;
  tabindex: -1;
}

export interface HoneypotProps {
  id: string;
  name: string;
  hidden: true;
  style: { display: 'none' };
  tabindex: -1;
  autocomplete: 'off';
  onChange: (event: PageEvent) => void;
}

export interface ButtonProps {
  id?: string;
  type: 'button' | 'submit';
  disabled?: boolean;
  'aria-label'?: string;
  'aria-disabled'?: boolean;
  'aria-busy'?: boolean;
  onClick: (event: PageEvent & { detail: number }) => void;
}

export interface LabelProps {
  id: string;
  for?: string;
}

export interface NoteProps {
  id: string;
  role?: 'alert';
}

/** What ties an element to its question, without its value. */
export interface ControlProps {
  id: string;
  role?: 'radiogroup' | 'group';
  'aria-labelledby'?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: boolean;
  'aria-required'?: boolean;
}

export interface InputProps extends Partial<ControlProps>, TypingAttributes {
  name?: string;
  value?: string;
  checked?: boolean;
  selected?: boolean;
  placeholder?: string;
  accept?: string;
  multiple?: boolean;
  readonly?: boolean;
  disabled?: boolean;
  'aria-label'?: string;
  'data-waybill-input'?: '';
  'data-allow-mismatch'?: 'attribute';
  onInput?: (event: PageEvent) => void;
  onChange?: (event: PageEvent) => void;
  onBlur?: (event: PageEvent & { relatedTarget: EventTarget | null }) => void;
}
