import type { CreateControl } from './control';
import { radioGroup } from './shared/choices';

export const singleChoice: CreateControl = (props) => radioGroup(props, 'choices', props.field.options ?? []);
