import type { Field } from '@waybill/domain';
import { h } from '../../view/dom';
import type { Control } from '../control';

/** A screen reader says each label with its end's number, so it passes by the line that shows them. */
export function withScaleLabels(control: Control, { minLabel, maxLabel }: Field): Control {
  const element = h('div', {}, control.element);
  const scale = element.querySelector('.scale');
  if (!scale || !(minLabel || maxLabel)) return control;
  const inputs = [...scale.querySelectorAll('input')];
  const name = (input?: HTMLInputElement, label?: string) =>
    label && input?.setAttribute('aria-label', `${input.getAttribute('aria-label')}, ${label}`);
  name(inputs[0], minLabel);
  name(inputs.at(-1), maxLabel);
  // With their numbers, since a long scale wraps on a phone and its ends are then not above the labels.
  const end = (input?: HTMLInputElement, label?: string) =>
    h('span', {}, label && `${input?.value} – ${label}`);
  scale.after(
    h(
      'div',
      { class: 'scale-ends', part: 'scale-ends', 'aria-hidden': 'true' },
      end(inputs[0], minLabel),
      end(inputs.at(-1), maxLabel),
    ),
  );
  return { ...control, element };
}
