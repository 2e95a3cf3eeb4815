import { FORM_LIMITS } from '../form/limits';
import type { Parsed } from '../form/parsed';
import { postedConsent } from '../form/posted-consent';
import { orderProblems } from '../form/problems';
import { excerpt } from '../form/text';
import type { FieldTypeCore, FieldTypeDetails, PostedSource, InputReader } from './field-type';
import { EQUALITY_OPERATORS } from './shared/comparing';
import { displayAsStored } from './shared/display';
import { readTexts } from './shared/reading';

/** No page gives one consent more values, and each costs a search. */
const MOST_POSTED_VALUES = 10;

function parseConsent(text: string): Parsed<boolean> {
  if (/^(?:true|on|yes|y|1|checked|agreed?|accepted)$/i.test(text)) return { value: true };
  return /^(?:false|off|no|n|0)$/i.test(text) ? { value: false } : { problem: 'invalidChoice' };
}

/** Frameworks pair a checkbox with a hidden "0" before it, so the last value is the one meant. */
const read: InputReader<boolean> = (raw) => readTexts(raw, (_texts, last) => parseConsent(last));

function settlePosted(
  texts: string[],
  { field }: PostedSource,
): Parsed<[boolean], 'invalid' | 'unclearConsent'> | undefined {
  if (texts.length === 0) return undefined;
  if (texts.length > MOST_POSTED_VALUES) return { problem: 'invalid' };
  const consent = postedConsent(field, texts);
  if (typeof consent === 'boolean') return { value: [consent] };
  return { problem: 'unclearConsent', values: { answer: excerpt(consent.unclear, FORM_LIMITS.quoteLength) } };
}

export const core: FieldTypeCore = {
  kind: 'boolean',
  read,
};

export const details: FieldTypeDetails = {
  // It has no default and no prefill: consent is only ever given by the respondent's own hand.
  settings: ['required', 'description', 'points'],
  problems: orderProblems,
  operators: EQUALITY_OPERATORS,
  choices: null,
  display: displayAsStored,
  sample: () => true,
  html: () => ({ control: 'checkbox' }),
  settlePosted,
};
