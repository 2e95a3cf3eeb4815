import { plainFigures } from '../form/keyboards';
import type { Parsed } from '../form/parsed';
import { orderProblems } from '../form/problems';
import { ambiguousNumber, parseNumber } from '../form/typed-number';
import type { FieldTypeCore, FieldTypeDetails, PostedSource } from './field-type';
import { ORDERING_OPERATORS } from './shared/comparing';
import { displayAsStored } from './shared/display';
import { LONGEST_NUMBER, readAnyNumber, readNumber, withinBounds } from './shared/numbers';
import { dependsOnPage } from './shared/page-language';
import { BOX_SETTINGS } from './shared/reading';

function settlePosted([text = '', ...others]: string[], source: PostedSource): Parsed<[number]> | undefined {
  if (others.length > 0 || text.length > LONGEST_NUMBER) return undefined;
  const { input, language } = source;
  const doubt = dependsOnPage(source, (each) => parseNumber(text, each))
    ? ambiguousNumber(plainFigures(text).replace(' ', ''), language)
    : undefined;
  // Of all that a number input can post, only this could also be typed text with another meaning.
  if (input === 'text' || !/^-?[1-9]\d{0,2}\.\d{3}$/.test(text)) return doubt;
  const typed = doubt ?? parseNumber(text, language);
  // Programs and number inputs write a number in its shortest way. Zeros at its end suggest thousands that were typed.
  const isShortest = !text.endsWith('0');
  const isDecimal = input === 'number' || isShortest || ('value' in typed && typed.value === Number(text));
  return isDecimal ? { value: [Number(text)] } : ambiguousNumber(text, language);
}

export const core: FieldTypeCore = {
  kind: 'number',
  read: (raw, field, language) =>
    readNumber(raw, language, (number) => withinBounds(number, field, language)),
  readRuleValue: readAnyNumber,
};

export const details: FieldTypeDetails = {
  settings: /* @__PURE__ */ BOX_SETTINGS.concat('min', 'max', 'ranges'),
  problems: orderProblems,
  operators: ORDERING_OPERATORS,
  choices: null,
  display: displayAsStored,
  sample: ({ min = -Infinity, max = Infinity }) => Math.min(Math.max(42, min), max),
  // A number box goes by the browser's language and not the form's. A phone's decimal keypad has no minus sign.
  html: ({ min = -1 }) => ({
    control: 'input',
    attributes: { type: 'text', inputmode: min >= 0 && 'decimal' },
  }),
  settlePosted,
};
