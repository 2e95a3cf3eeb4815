import { cleanText, folded, isRich, keyFromLabel, plainLabel } from '@waybill/domain';
import type { Report } from './report';

export const LINE = 500;
export const PARAGRAPH = 5000;
export const LONGEST_URL = 2000;

export const RECALL = /\{\{[a-z_]+:[^{}]{1,300}\}\}/g;
const LINK = /\[([^[\]]{1,500})\]\(((?:https?:|mailto:|tel:)(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})\)/g;
// Typeform's own dialect, in which one asterisk is bold. An address, a recall or an escaped mark is matched first, and so kept.
const EMPHASIS =
  /https?:\/\/[^\s*]+|\{\{[^{}]{1,300}\}\}|\\[*_]|(\*{1,2})([^\s*](?:[^*\n]{0,2000}[^\s*\\])?)\1|(?<![\p{L}\p{N}_])_([^\s_](?:[^_\n]{0,2000}[^\s_\\])?)_(?![\p{L}\p{N}_])/gu;

export function cut(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest - 1).toWellFormed()}…` : text;
}

function withoutMarkdown(text: string): string {
  const strip = (marked: string) =>
    marked.replace(EMPHASIS, (whole, _mark, bold?: string, italic?: string) => bold ?? italic ?? whole);
  return strip(strip(text)).replace(LINK, (_, words: string, url: string) =>
    words === url ? url : `${words} (${url})`,
  );
}

/** Typeform's bold, italics and links as ours are written. A mark within a word would show, and so is dropped. */
function ourMarkup(text: string): string {
  const convert = (marked: string): string =>
    marked.replace(
      EMPHASIS,
      (whole, _mark, bold: string | undefined, italic: string | undefined, place: number) => {
        const words = bold ?? italic;
        if (words === undefined) return whole;
        const [mark, inner] = [bold ? '**' : '*', convert(words)];
        const [before = '', after = ''] = [marked[place - 1], marked[place + whole.length]];
        return isRich(`${before}${mark}${inner.slice(0, 1).replace('*', 'a')}a${mark}${after}`)
          ? mark + inner + mark
          : inner;
      },
    );
  return convert(text).replace(LINK, (link, words: string, url: string) =>
    words === url ? url : url.startsWith('tel:') ? `${words} (${url})` : link,
  );
}

const unescaped = (text: string) => text.replace(/\\([*_[\]()])/g, '$1');

/** How the report names a question or a screen. */
export function nameOf({ title, ref }: { title?: string; ref?: string }, longest = 100): string {
  const start = cleanText(title ?? '').slice(0, LINE);
  const words = unescaped(withoutMarkdown(start.replace(RECALL, '…')));
  return cut(words.replace(/\s+/g, ' ').trim() || cleanText(ref ?? '').trim() || 'Untitled', longest);
}

/** For a question, a description or an ending. Its recalls stay until `convertRecalls` knows the keys. */
export function richText(given: string | undefined, longest: number, about: string, report: Report): string {
  const whole = cleanText(given ?? '').trim();
  const marked = whole.slice(0, 2 * longest);
  const text = unescaped(ourMarkup(marked)).trim();
  if (text.length > longest || marked !== whole)
    report.add('changed', `Text was cut to ${longest} characters.`, about);
  return cut(text, longest);
}

/** For a choice or the form's title, which have no markup. */
export function plainText(given: string | undefined, longest: number, about: string, report: Report): string {
  const whole = cleanText(given ?? '').trim();
  const marked = whole.slice(0, 2 * longest);
  const fixed = marked.replace(RECALL, '…');
  if (fixed !== marked)
    report.add(
      'changed',
      'A choice or a form’s title cannot recall an answer. “…” stands in its place.',
      about,
    );
  const plain = withoutMarkdown(fixed);
  if (plain !== fixed)
    report.add(
      'changed',
      'In a choice or a form’s title, bold and italics became plain text, and links show their address.',
      about,
    );
  const text = unescaped(plain).trim();
  if (text.length > longest || marked !== whole)
    report.add('changed', `Text was cut to ${longest} characters.`, about);
  return cut(text, longest);
}

/** Hands out names that differ in more than case. */
export class Names {
  private readonly taken = new Map<string, number>();

  constructor(private readonly numbered: (name: string, number: number) => string) {}

  claim(wanted: string): string {
    let [name, number] = [wanted, this.taken.get(folded(wanted)) ?? 1];
    while (this.taken.has(folded(name))) name = this.numbered(wanted, ++number);
    this.taken.set(folded(name), 1).set(folded(wanted), number);
    return name;
  }
}

export function keyFrom(label: string): string {
  return keyFromLabel(plainLabel(label.replace(RECALL, '')), 'field');
}
