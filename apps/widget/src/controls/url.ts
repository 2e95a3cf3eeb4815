import type { CreateControl } from './control';
import { textBox, VERBATIM } from './shared/box';

export const url: CreateControl = (props) =>
  textBox(props, 'input', { ...VERBATIM, type: 'url', autocomplete: 'url' });
