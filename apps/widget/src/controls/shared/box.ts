import { scalarsIn, writeNumber } from '@waybill/domain';
import { controlOf, textIn, typingAttributesOf } from '@waybill/form-engine';
import { h, type Attributes } from '../../view/dom';
import type { Control, ControlProps } from '../control';

export function boxAttributes({ field: { key, required, autocomplete }, id }: ControlProps): Attributes {
  return { id, name: key, class: 'box', part: 'input', required, ...(autocomplete && { autocomplete }) };
}

export function textBox(props: ControlProps): Control {
  const { form, field, value } = props;
  const attributes = typingAttributesOf(field);
  const element = h(controlOf(field) === 'textarea' ? 'textarea' : 'input', {
    ...attributes,
    // Unlike a boolean attribute, it is turned off by the word.
    spellcheck: attributes.spellcheck?.toString(),
    placeholder: field.placeholder,
    ...boxAttributes(props),
  });
  element.value = typeof value === 'number' ? writeNumber(value, form.language) : scalarsIn(value).join();
  return { element, role: 'input', read: () => textIn(element) };
}
