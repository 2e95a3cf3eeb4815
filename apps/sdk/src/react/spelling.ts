export const REACT_NAMES = {
  for: 'htmlFor',
  autocapitalize: 'autoCapitalize',
  autocomplete: 'autoComplete',
  autocorrect: 'autoCorrect',
  inputmode: 'inputMode',
  novalidate: 'noValidate',
  readonly: 'readOnly',
  spellcheck: 'spellCheck',
  tabindex: 'tabIndex',
  // React's onChange hears input events too, and it selects an option by the select's value.
  onInput: null,
  selected: null,
  'data-allow-mismatch': null,
} as const;

export type ReactNames = typeof REACT_NAMES;
