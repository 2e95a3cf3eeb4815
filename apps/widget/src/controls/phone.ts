import type { CreateControl } from './control';
import { textBox, VERBATIM } from './shared/box';

export const phone: CreateControl = (props) =>
  textBox(props, 'input', { ...VERBATIM, type: 'tel', autocomplete: 'tel' });
