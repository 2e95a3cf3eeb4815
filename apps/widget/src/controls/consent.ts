import { h } from '../view/dom';
import type { CreateControl } from './control';

export const consent: CreateControl = ({ field: { key, required }, id, value }) => {
  const element = h('input', { id, type: 'checkbox', name: key, required, checked: value === true });
  return { element, role: 'checkbox', read: () => element.checked };
};
