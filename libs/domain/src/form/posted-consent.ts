// A checkbox posts whatever value its page gave it, and only when it is ticked. Radio buttons, lists and hidden
// fallbacks post their refusals under the same name, so a value is consent unless it may be one of those.
import type { Field } from './definition';
import { plainFigures } from './keyboards';
import * as WORDS from './refusal-words';

/** A refusal says no within its first few words. Further on, a negation may be part of the terms. */
const OPENING_WORDS = 4;
/** Past this length, a value is not examined. */
const LONGEST_VALUE = 1000;

/** The marks of other scripts tell words apart, and stay. */
function withoutAccents(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replaceAll('ı', 'i');
}

/** `doNotAgree`, `DO_NOT_AGREE` and `Do not agree!` are the same words. */
function wordsOf(value: string): string {
  return withoutAccents(value.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').toLowerCase())
    .replace(/['‘’ʼʻ`\p{Cf}]|(?![\u0900-\u109f\u1780-\u17ff])\p{M}/gu, '')
    .replace(/\p{N}+/gu, ' $& ')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

function compilePatterns() {
  const listed = (list: string) => withoutAccents(list).trim().split(/\s+/);
  const any = (list: string) => `(?:${listed(list).join('|').replaceAll('_', ' ').replaceAll('*', '\\S*')})`;
  const word = (list: string) => `(?<!\\S)${any(list)}(?!\\S)`;
  const scripts = listed(WORDS.SCRIPTS).map((script) => `\\p{scx=${script}}`);
  return {
    negation: new RegExp(`${word(WORDS.NEGATIONS)}|${any(WORDS.JOINED_NEGATIONS)}`),
    refusal: new RegExp(`${word(WORDS.REFUSALS)}|^${any(WORDS.LONE_REFUSALS)}$`),
    doubt: new RegExp(word(WORDS.DOUBTS)),
    agreement: new RegExp(`^${word(WORDS.AGREEMENTS)}`),
    unlistedScript: new RegExp(`[^\\P{L}${scripts.join('')}]`, 'u'),
  };
}

// Compiled on first use, which also keeps the words out of the widget's bundle.
let patterns: ReturnType<typeof compilePatterns> | undefined;

/** A figure or a sign. Lists are often numbered 1 for yes and 2 for no. */
function meaningOfSign(value: string): boolean | undefined {
  const sign = plainFigures(value);
  if (/^(?:[0.]+|-+1?)$|[✗✘❌❎☐👎🚫]/u.test(sign)) return false;
  return /^(?!2$)\d|^\+1?$|[✓✔☑✅👍]/u.test(sign) ? true : undefined;
}

/** Whether one posted value gives consent. Undefined when that cannot be told. */
function meaningOf(value: string, label: string): boolean | undefined {
  if (value.length > LONGEST_VALUE) return undefined;
  const words = wordsOf(value);
  if (!/\p{L}/u.test(words)) return meaningOfSign(value);
  const { negation, refusal, doubt, agreement, unlistedScript } = (patterns ??= compilePatterns());
  const negatives = [negation, refusal].filter((pattern) => pattern.test(words));
  const hasDoubt = doubt.test(words);
  const isDoubtful = hasDoubt || unlistedScript.test(words) || meaningOfSign(value) === false;
  if (negatives.length === 0 && !isDoubtful) return true;
  // A box whose value is its own label is ticked, whatever that says.
  if (words.includes(' ') && words === label) return true;
  if (hasDoubt) return undefined;
  const opening = words.split(' ', OPENING_WORDS).join(' ');
  // "No objection" has two, and is no refusal.
  return negatives.length === 1 && negatives[0]?.test(opening) && !agreement.test(words) ? false : undefined;
}

/**
 * What a plain post's values for a consent say, or else the value that leaves it open. A refusal beside a ticked
 * box is the page's hidden fallback, in whichever order they come.
 */
export function postedConsent({ label }: Field, values: string[]): boolean | { unclear: string } {
  const labelWords = wordsOf(label.slice(0, LONGEST_VALUE));
  const meanings = values.map((value) => meaningOf(value, labelWords));
  if (meanings.includes(true)) return true;
  const unclear = values[meanings.indexOf(undefined)];
  return unclear === undefined ? false : { unclear };
}
