import type { CreateControl } from './control';
import { textBox } from './shared/box';

export const text: CreateControl = (props) => textBox(props, 'input', { type: 'text' });
