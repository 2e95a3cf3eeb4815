import { viewPhrase } from '@waybill/domain';
import { h } from '../view/dom';
import type { CreateControl } from './control';
import { boxAttributes } from './shared/box';

export const dropdown: CreateControl = (props) => {
  const { form, field, value: chosen = '' } = props;
  const options = [
    { value: '', label: field.placeholder || viewPhrase(form, 'choose') },
    ...(field.options ?? []),
  ];
  const select = h(
    'select',
    boxAttributes(props),
    ...options.map(({ value, label }) => h('option', { value, selected: value === chosen }, label)),
  );
  return { element: h('div', { class: 'dropdown' }, select), role: 'input', read: () => select.value };
};
