import { scalarsIn, writeNumber } from '@waybill/domain';
import { h, type Attributes } from '../../view/dom';
import type { Control, ControlProps } from '../control';

/** For text that a keyboard must not improve. */
export const VERBATIM = { dir: 'ltr', autocapitalize: 'none', autocorrect: 'off', spellcheck: 'false' };

const AUTOFILL_BY_KEY = new Map([
  ['name', 'name'],
  ['fullname', 'name'],
  ['firstname', 'given-name'],
  ['lastname', 'family-name'],
  ['company', 'organization'],
  ['jobtitle', 'organization-title'],
]);

export function boxAttributes({ field: { key, required, autocomplete }, id }: ControlProps): Attributes {
  return { id, name: key, class: 'box', part: 'input', required, ...(autocomplete && { autocomplete }) };
}

export function textBox(props: ControlProps, tag: 'input' | 'textarea', attributes: Attributes): Control {
  const { form, field, value } = props;
  const element = h(tag, {
    autocomplete: AUTOFILL_BY_KEY.get(field.key.toLowerCase().replace(/[_.-]/g, '')),
    placeholder: field.placeholder,
    ...attributes,
    ...boxAttributes(props),
  });
  element.value = typeof value === 'number' ? writeNumber(value, form.language) : scalarsIn(value).join();
  // A half-entered date reads as empty; it must be an error, not a lost answer.
  return {
    element,
    role: 'input',
    read: () => (element.validity.badInput ? element.value || '?' : element.value),
  };
}
