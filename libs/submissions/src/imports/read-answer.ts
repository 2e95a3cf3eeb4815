import {
  coreOf,
  detailsOf,
  FORM_LIMITS,
  isLongerThan,
  parseAnswer,
  takesOther,
  type Answer,
  type Field,
} from '@waybill/domain';
import { TICKED, UNTICKED } from './choices';
import type { Column } from './columns';
import type { Notation } from './notation';
import { quoted, type Read } from './wording';

/** What one cell gives. A list of choices can have both an answer and a part that does not fit. */
export interface CellReading {
  answer?: Answer;
  /** Text to keep as an undeclared answer. With a `reason`, it is what the field cannot hold. */
  text?: string;
  reason?: string;
}

const FORMATS: Record<string, string> = {
  email: 'an email address',
  phone: 'a phone number',
  url: 'a web address',
};

/** As a spreadsheet saves a number of twelve digits or more. */
export function lostDigits(text: string): string | undefined {
  return /^\d(?:[.,]\d{1,9})?E\+(?:1[1-9]|[2-9]\d)$/.test(text)
    ? `A spreadsheet has shortened this to ${quoted(text)}, and its digits are lost. Use the original export.`
    : undefined;
}

export const tooLong = () =>
  `The answer is longer than ${FORM_LIMITS.answerLength.toLocaleString('en')} characters.`;

const notAnOption = (text: string) => ({
  text,
  reason: `${quoted(text)} is not one of the field's options.`,
});

function readConsent(text: string, field: Field): Read<Answer> {
  if (TICKED.test(text) || UNTICKED.test(text)) return { value: TICKED.test(text) };
  // A ticked box is exported as its own words, as a plain post sends them.
  const settled = detailsOf(field).settlePosted?.([text], { field });
  const parsed = parseAnswer(field, settled && 'value' in settled ? settled.value : text);
  return parsed && 'value' in parsed ? parsed : { reason: `${quoted(text)} is neither a yes nor a no.` };
}

function readText(text: string, field: Field): Read<Answer> {
  const parsed = parseAnswer(field, text);
  if (parsed && 'value' in parsed) return parsed;
  const format = FORMATS[coreOf(field).format ?? ''];
  return { reason: format ? `${quoted(text)} is not ${format}.` : tooLong() };
}

function withOther(typed: string, values?: string[]): CellReading {
  const line = typed.replace(/\s+/g, ' ');
  if (isLongerThan(line, FORM_LIMITS.answerLength)) return { text: typed, reason: tooLong() };
  return { answer: values ? [...values, line] : line };
}

function readChoices(text: string, field: Field, column: Column): CellReading {
  const { choices, option } = column;
  if (column.isOther) {
    const named = choices?.named(text);
    return named === undefined ? withOther(text, []) : { answer: [named] };
  }
  if (option === undefined) {
    const joined = choices?.joined(text);
    const read = joined?.unknown && column.endsWithOther ? choices?.beforeOther(text) : joined;
    const { values = [], unknown } = read ?? {};
    if (unknown && takesOther(field)) return withOther(unknown, values);
    return { answer: values, ...(unknown && notAnOption(unknown)) };
  }
  if (choices?.named(text) === option || TICKED.test(text)) return { answer: [option] };
  // Anything else is what someone wrote beside "Other".
  return UNTICKED.test(text) ? {} : { answer: [option], text };
}

/** Reads a cell that is not blank. The answer is not held to the field's bounds, which may be newer than it. */
export function readAnswer(text: string, field: Field, column: Column, notation: Notation): CellReading {
  const asCell = (read: Read<Answer>) =>
    'value' in read ? { answer: read.value } : { text, reason: read.reason };
  switch (coreOf(field).kind) {
    case 'text':
      return asCell(readText(text, field));
    case 'number':
      return asCell(notation.number(text));
    case 'date':
      return asCell(notation.day(text));
    case 'boolean':
      return asCell(readConsent(text, field));
    case 'choice': {
      const answer = column.choices?.one(text);
      if (answer !== undefined) return { answer };
      return takesOther(field) ? withOther(text) : notAnOption(text);
    }
    case 'choices':
      return readChoices(text, field, column);
    case 'files':
    case 'none':
      return { text };
  }
}
