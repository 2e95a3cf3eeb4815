import type { CreateControl } from './control';
import { textBox, VERBATIM } from './shared/box';

// Not type=email, whose value Chromium rewrites: straße.example becomes strasse.example.
export const email: CreateControl = (props) =>
  textBox(props, 'input', { ...VERBATIM, type: 'text', inputmode: 'email', autocomplete: 'email' });
