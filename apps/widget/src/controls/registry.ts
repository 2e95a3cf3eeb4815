import type { FieldType } from '@waybill/domain';
import { viewParts } from '../parts/view-parts';
import { consent } from './consent';
import type { CreateControl } from './control';
import { dropdown } from './dropdown';
import { multipleChoice } from './multiple-choice';
import { rating } from './rating';
import { textBox } from './shared/box';
import { singleChoice } from './single-choice';

/** Adds "Other" or a scale's labels, where the field has them. */
const extended =
  (create: CreateControl): CreateControl =>
  (props) =>
    viewParts.fieldExtras?.extendControl(create, props) ?? create(props);

/** Null for a type that gives the respondent nothing to operate. */
export const CONTROLS: Record<FieldType, CreateControl | null> = {
  text: textBox,
  textarea: textBox,
  email: textBox,
  phone: textBox,
  url: textBox,
  number: textBox,
  date: textBox,
  single_choice: extended(singleChoice),
  multiple_choice: extended(multipleChoice),
  dropdown: extended(dropdown),
  rating: extended(rating),
  consent,
  get file() {
    return viewParts.uploads?.file ?? null;
  },
  hidden: null,
  text_block: null,
};
