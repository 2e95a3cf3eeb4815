import type { CreateControl } from './control';
import { textBox } from './shared/box';

export const date: CreateControl = (props) => textBox(props, 'input', { type: 'date', max: '9999-12-31' });
