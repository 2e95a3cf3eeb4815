import type { CreateControl } from './control';
import { textBox } from './shared/box';

export const textarea: CreateControl = (props) => textBox(props, 'textarea', { rows: 4 });
