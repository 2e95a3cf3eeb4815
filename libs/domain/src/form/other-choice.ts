// "Other" with text. What is stored is the text itself, in the place of an option's value.
import { coreOf } from '../field-types';
import { optionFinder } from '../field-types/shared/options';
import { readTexts } from '../field-types/shared/reading';
import type { ChoiceOption, Field } from './definition';
import { ANSWER_LENGTH } from './limits';
import { parseAnswer } from './parse-answer';
import type { Parsed } from './parsed';
import { isLongerThan, scalarsIn } from './text';

/** Names "Other" in a condition, and is its input's value, which is given together with the text. It is never stored. */
export const OTHER_VALUE = '_other';

export function takesOther(field: Field): boolean {
  return Boolean(field.other) && coreOf(field).kind.startsWith('choice');
}

/** What a condition can name: a question's options, and "Other" where it has that. */
export function testedOptions(field: Field): ChoiceOption[] {
  const { options = [], otherLabel } = field;
  return takesOther(field) ? [...options, { value: OTHER_VALUE, label: otherLabel || 'Other' }] : options;
}

/** Reads an answer as `parseAnswer` does, and also takes one text that is no option where the field has "Other". */
export function parseWithOther(field: Field, raw: unknown, language?: string): Parsed | undefined {
  if (!takesOther(field)) return parseAnswer(field, raw, language);
  return readTexts(raw, (texts) => parseChoices(field, texts));
}

function parseChoices(field: Field, texts: string[]): Parsed<string | string[]> {
  const isList = coreOf(field).kind === 'choices';
  const find = optionFinder(field);
  const listed = new Set<string | undefined>();
  const typed = new Set<string>();
  const given = texts.filter((text) => text !== OTHER_VALUE);
  for (const text of given) {
    const line = text.replace(/\s+/g, ' ');
    const whole = find(text) ?? find(line);
    // Commas separate options only where every piece is one.
    const values = whole === undefined && isList ? line.split(',').map(find) : [whole];
    if (values.includes(undefined)) typed.add(line);
    else for (const value of values) listed.add(value);
  }
  if (texts.at(-1) === OTHER_VALUE && typed.size === 0) return { problem: 'otherMissing' };
  if (typed.size > 1) return { problem: 'invalidChoice' };
  if ([...typed].some((text) => isLongerThan(text, ANSWER_LENGTH)))
    return { problem: 'tooLong', values: { max: ANSWER_LENGTH } };

  const { options = [], min = 0, max = Infinity } = field;
  const chosen = [...options.map(({ value }) => value).filter((value) => listed.has(value)), ...typed];
  if (!isList) return chosen.length === 1 ? { value: chosen.join() } : { problem: 'invalid' };
  if (chosen.length < min) return { problem: 'tooFewChoices', values: { min } };
  return chosen.length > max ? { problem: 'tooManyChoices', values: { max } } : { value: chosen };
}

/** What a question's inputs show. `chosen` has `OTHER_VALUE` last where "Other" is chosen. */
export interface OtherInputs {
  chosen: string[];
  text: string;
}

/** From a stored answer, or from a value as `enteredWithOther` gives it. */
export function otherInputs({ options = [] }: Field, value: unknown): OtherInputs {
  const items = scalarsIn(value).map(String);
  const marked = items.indexOf(OTHER_VALUE);
  const values = new Set(options.map((option) => option.value));
  const isListed = (item: string, place: number) => (marked < 0 || place < marked) && values.has(item);
  const text = items.filter((item, place) => item && place !== marked && !isListed(item, place)).join(', ');
  return { chosen: [...items.filter(isListed), ...(marked >= 0 || text ? [OTHER_VALUE] : [])], text };
}

/** The mark stays before the text, so that typing "Pro" on the way to "Product" does not choose the option "Pro". */
export function enteredWithOther(field: Field, { chosen, text }: OtherInputs): string | string[] {
  if (chosen.includes(OTHER_VALUE)) return [...chosen, text];
  return coreOf(field).kind === 'choices' ? chosen : (chosen[0] ?? '');
}

/** The part of a stored answer that its respondent typed for "Other". */
export function otherText(field: Field, answer: unknown): string {
  return takesOther(field) ? otherInputs(field, answer).text : '';
}
