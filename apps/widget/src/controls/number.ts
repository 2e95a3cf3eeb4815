import type { CreateControl } from './control';
import { textBox, VERBATIM } from './shared/box';

// Not type=number, which discards a decimal comma that the browser's locale does not expect.
export const number: CreateControl = (props) =>
  textBox(props, 'input', {
    ...VERBATIM,
    type: 'text',
    // A phone's decimal keypad has no minus sign.
    inputmode: (props.field.min ?? -1) >= 0 && 'decimal',
  });
