import { viewPhrase, ratingScale, ratingValues } from '@waybill/domain';
import type { CreateControl } from './control';
import { radioGroup } from './shared/choices';

export const rating: CreateControl = (props) => {
  const { form, field } = props;
  const { max } = ratingScale(field);
  const choices = ratingValues(field).map((value) => ({
    value,
    label: value,
    spoken: viewPhrase(form, 'ratingOf', { value, max }),
  }));
  return radioGroup(props, 'scale', choices);
};
