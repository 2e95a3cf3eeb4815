import { orderProblems } from '../form/problems';
import { parseDate } from '../form/typed-date';
import type { Comparison, FieldTypeCore, FieldTypeDetails, InputReader } from './field-type';
import { compareInOrder, compareScalar, ORDERING_OPERATORS } from './shared/comparing';
import { displayAsStored } from './shared/display';
import { dependsOnPage } from './shared/page-language';
import { readOneText } from './shared/reading';

const LONGEST = 100;

const read: InputReader<string> = (raw, _field, language) =>
  readOneText(raw, LONGEST, (text) => parseDate(text, language));

/** Days that are written year first are in order as text. */
const compare: Comparison = (given, operator, wanted) =>
  operator === 'is' || operator === 'contains'
    ? compareScalar(given, operator, wanted)
    : compareInOrder(given.text, operator, String(wanted));

export const core: FieldTypeCore = {
  kind: 'date',
  read,
  compare,
};

export const details: FieldTypeDetails = {
  settings: ['required', 'description', 'autocomplete', 'defaultValue', 'prefill', 'points', 'halfWidth'],
  problems: orderProblems,
  operators: ORDERING_OPERATORS,
  choices: null,
  display: displayAsStored,
  sample: () => '2030-01-15',
  html: () => ({ control: 'input', attributes: { type: 'date' } }),
  settlePosted: ([text = ''], source) =>
    text.length <= LONGEST && dependsOnPage(source, (language) => parseDate(text, language))
      ? { problem: 'ambiguousDate' }
      : undefined,
};
