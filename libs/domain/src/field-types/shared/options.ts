import type { Answer, ChoiceOption, Field } from '../../form/definition';
import { ANSWER_LENGTH } from '../../form/limits';
import { folded, itemsIn } from '../../form/text';
import type { AnswerItem, InputReader } from '../field-type';
import { displayItem } from './display';
import { readOneText } from './reading';

export function optionsOf({ options = [] }: Field): ChoiceOption[] {
  return options;
}

/** Finds an option by its value or, failing that, by its label. */
export function optionFinder({ options = [] }: Field): (text: string) => string | undefined {
  let values: Map<string, string> | undefined;
  let isFirst = true;
  return (text) => {
    // Most answers and rules name one option exactly, and so need no index.
    if (isFirst && options.some(({ value }) => value === text)) {
      isFirst = false;
      return text;
    }
    if (!values) {
      values = new Map();
      for (const { label, value } of options) values.set(folded(label), value);
      for (const { value } of options) values.set(folded(value), value);
    }
    return values.get(folded(text));
  };
}

export const readOption: InputReader<string> = (raw, field) =>
  readOneText<string>(raw, ANSWER_LENGTH, (text) => {
    const value = optionFinder(field)(text);
    return value === undefined ? { problem: 'invalidChoice' } : { value };
  });

export function displayOptions(answer: Answer, field: Field): AnswerItem[] {
  return itemsIn(answer).map((item) => {
    const option = optionsOf(field).find(({ value }) => value === item);
    return option?.label ? { value: option.value, label: option.label } : displayItem(item);
  });
}
