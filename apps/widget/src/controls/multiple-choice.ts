import type { CreateControl } from './control';
import { choiceList } from './shared/choices';

export const multipleChoice: CreateControl = (props) => {
  const { element, ticked } = choiceList(props, 'checkbox', 'choices', props.field.options ?? []);
  return { element, role: 'group', read: ticked };
};
