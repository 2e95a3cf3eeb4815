import { viewPhrase, scalarsIn } from '@waybill/domain';
import { button, h } from '../../view/dom';
import type { Control, ControlProps } from '../control';

interface Choice {
  value: string;
  label: string;
  spoken?: string;
}

export function choiceList(
  { id: name, value: answer }: ControlProps,
  type: 'radio' | 'checkbox',
  className: string,
  choices: Choice[],
) {
  const chosen = scalarsIn(answer).map(String);
  const element = h('div', { class: className });
  const inputs = choices.map(({ value, label, spoken }) => {
    const input = h('input', { type, name, value, checked: chosen.includes(value), 'aria-label': spoken });
    element.append(h('label', { class: 'choice', part: 'choice' }, input, h('span', {}, label)));
    return input;
  });
  const ticked = () => inputs.filter((input) => input.checked).map((input) => input.value);
  return { element, inputs, ticked };
}

export function radioGroup(props: ControlProps, className: string, choices: Choice[]): Control {
  const { element, inputs, ticked } = choiceList(props, 'radio', className, choices);
  const read = () => ticked()[0] ?? '';
  if (props.field.required) return { element, role: 'radiogroup', read };

  // A radio button cannot be unticked, and an optional answer must be possible to take back.
  const clear = button({ class: 'quiet clear', hidden: !read() }, viewPhrase(props.form, 'clear'), () => {
    for (const input of inputs) input.checked = false;
    inputs[0]?.focus();
    element.dispatchEvent(new Event('input', { bubbles: true }));
  });
  element.addEventListener('input', () => (clear.hidden = !read()));
  return { element: h('div', {}, element, clear), role: 'radiogroup', read };
}
