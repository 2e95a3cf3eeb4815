// Earlier answers in later text. The author's text is split into parts first, so no answer can become markup or a link.
import type { Answer, Answers, Field, FormDefinition } from './definition';
import { answerFields, answerOf } from './fields';
import { parseWithOther } from './other-choice';
import { writtenParts, type TextPart, type WrittenPart } from './rich-text';
import { itemsIn } from './text';
import { writeNumber } from './typed-number';
import { walkForm } from './walk-form';

const LONGEST_QUOTE = 200;

/** The text for a key: empty for a blank answer, and undefined where the form has no such question. */
export type Quoter = (key: string) => string | undefined;

function wordsOf(field: Field, answer: Answer | undefined, language?: string): string {
  const words = itemsIn(answer).map((item) => {
    if (typeof item === 'number') return writeNumber(item, language);
    if (typeof item === 'string') return field.options?.find(({ value }) => value === item)?.label || item;
    return item === true ? '✓' : ((item as { name?: string } | undefined)?.name ?? '');
  });
  // A mark that overrides the direction of writing would turn the author's words around too.
  const line = words
    .join(', ')
    .slice(0, 4 * LONGEST_QUOTE)
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, '');
  const letters = [...line.replace(/\s+/g, ' ').trim()];
  return letters.slice(0, LONGEST_QUOTE).join('') + (letters.length > LONGEST_QUOTE ? '…' : '');
}

export function quoterOf(definition: FormDefinition, answers: Answers): Quoter {
  const fields = new Map(answerFields(definition).map((field) => [field.key, field]));
  const known = new Map<string, string>();
  return (key) => {
    const field = fields.get(key);
    if (field && !known.has(key)) known.set(key, wordsOf(field, answerOf(answers, key), definition.language));
    return known.get(key);
  };
}

/**
 * A text with its quotes filled. A blank answer without words to stand in for it goes together with the comma that
 * sets it off, as in "Thanks, {{name}}!". Anywhere else it is `blank`.
 */
export function filledParts(text: string, quoter: Quoter, blank = '…'): TextPart[] {
  const written = writtenParts(text);
  const parts: TextPart[] = [];
  for (const [index, { quote, ...part }] of written.entries()) {
    const answer = quote && quoter(quote.key);
    if (quote) part.text = answer === undefined ? quote.written : answer || part.text;
    const [before, after] = [parts.at(-1), written[index + 1]];
    if (quote && !part.text && !closeGap(before, after, blank)) part.text = blank;
    const isAlike =
      before?.bold === part.bold && before?.italic === part.italic && before?.href === part.href;
    if (before && isAlike) before.text += part.text;
    else if (part.text) parts.push(part);
  }
  return parts.filter((part) => part.text);
}

/** Takes out the comma or the space that a blank answer leaves over. False if there is none. */
function closeGap(before: TextPart | undefined, after: WrittenPart | undefined, blank: string): boolean {
  // What directly follows is another answer, which the comma or the space now sets off.
  if (after?.quote) return false;
  const next = after?.text ?? '';
  if (!before) {
    if (!after || !next.startsWith(', ')) return false;
    after.text = next.slice(2).replace(/^./u, (letter) => letter.toUpperCase());
    return true;
  }
  const isSetOff = before.text.endsWith(', ') && /^(?:[,.!?:;\n]|$)/.test(next);
  if (isSetOff) before.text = before.text.slice(0, -2);
  else if (!blank && before.text.endsWith(' ') && /^(?:[ ,.!?:;\n]|$)/.test(next))
    before.text = before.text.slice(0, -1);
  return isSetOff;
}

export function textOfParts(parts: TextPart[]): string {
  return parts.map(({ text }) => text).join('');
}

/** Fills texts while a form is being answered. What is not valid yet, or is skipped by logic, is blank. */
export function textFiller(
  definition: FormDefinition,
  values: Record<string, unknown>,
): (text: string) => TextPart[] {
  let quoter: Quoter | undefined;
  const quote: Quoter = (key) =>
    (quoter ??= quoterOf(definition, walkForm(definition, values, { parse: parseWithOther }).answers))(key);
  return (text) => filledParts(text, quote);
}
