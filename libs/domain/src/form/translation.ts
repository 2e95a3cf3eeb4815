import type { Wording } from './wording';

// The members that hold what a respondent reads. A translation has the same names.
export const HEADING_TEXTS = ['title', 'description'] as const;
export const FIELD_TEXTS = [
  'label',
  'description',
  'placeholder',
  'otherLabel',
  'minLabel',
  'maxLabel',
  'patternMessage',
] as const;
export const ENDING_TEXTS = ['title', 'message', 'redirectUrl'] as const;
export const THEME_TEXTS = ['logoAlt'] as const;

export const TRANSLATION_LIMITS = {
  languages: 20,
  /** In all of a form's languages together. */
  options: 25_000,
} as const;

export interface HeadingTranslation {
  title?: string;
  description?: string;
}

export interface FieldTranslation {
  label?: string;
  description?: string;
  placeholder?: string;
  otherLabel?: string;
  minLabel?: string;
  maxLabel?: string;
  patternMessage?: string;
  /** Labels, by option value. */
  options?: Record<string, string>;
}

export interface EndingTranslation {
  title?: string;
  message?: string;
  redirectUrl?: string;
}

/** A form's texts in another language. Whatever it leaves out is shown in the form's own. */
export interface Translation {
  title?: string;
  description?: string;
  /** In the order of the form's steps. */
  steps?: HeadingTranslation[];
  /** By field key. */
  fields?: Record<string, FieldTranslation>;
  /** The outcomes' endings, by outcome id. */
  outcomes?: Record<string, EndingTranslation>;
  ending?: EndingTranslation;
  theme?: { logoAlt?: string };
  wording?: Partial<Wording>;
  /** Follows the language when absent. */
  direction?: 'ltr' | 'rtl';
}
