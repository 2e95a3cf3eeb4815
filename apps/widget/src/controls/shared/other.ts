import { enginePhrase, enteredWithOther, OTHER_VALUE, otherInputs, scalarsIn } from '@waybill/domain';
import { h } from '../../view/dom';
import type { Control, ControlProps, CreateControl } from '../control';

/** A choice with one more option, under which a box opens. What was typed there stays while another is chosen. */
export function withOther(create: CreateControl, props: ControlProps): Control {
  const { form, field } = props;
  const { chosen, text } = otherInputs(field, props.value);
  const label = field.otherLabel || enginePhrase(form, 'other');
  const options = [...(field.options ?? []), { value: OTHER_VALUE, label }];
  const list = create({
    ...props,
    field: { ...field, options },
    value: chosen.length > 1 ? chosen : chosen[0],
  });
  const prompt = enginePhrase(form, 'otherAnswer');
  const box = h('input', {
    type: 'text',
    class: 'box other-text',
    part: 'input',
    dir: 'auto',
    autocomplete: 'off',
    placeholder: prompt,
    'aria-label': `${label}: ${prompt}`,
  });
  box.value = text;
  // Before the button that clears the answer, where there is one.
  list.element.querySelector('.clear')?.before(box);
  const element = h('div', { class: 'with-other' }, list.element, !box.parentNode && box);

  const chosenNow = () => scalarsIn(list.read?.()).map(String).filter(Boolean);
  const follow = () => (box.hidden = !chosenNow().includes(OTHER_VALUE));
  follow();
  element.addEventListener('input', follow);
  // After a pointer's click, or a letter key's. Arrow keys pass over "Other" on their way to the next option.
  element.addEventListener('click', ({ target, detail, isTrusted }) => {
    const input = (target as Element).closest('.choice')?.querySelector('input');
    if ((detail > 0 || !isTrusted) && input?.value === OTHER_VALUE)
      setTimeout(() => box.hidden || box.focus());
  });
  return {
    element,
    role: list.role,
    read: () => enteredWithOther(field, { chosen: chosenNow(), text: box.value }),
    focus() {
      const find = (selector: string) => element.querySelector<HTMLElement>(selector);
      (box.hidden ? (find('input:checked') ?? find('input, select')) : box)?.focus();
    },
  };
}
