// Links, emphasis and quoted answers in an author's text. Whatever is not clearly one of them stays as it was written.

/** A stretch of text in one style. A page shows `text` as text, so nothing in it is ever markup. */
export interface TextPart {
  text: string;
  bold?: true;
  italic?: true;
  /** Always http, https or mailto. */
  href?: string;
}

/** A part as its author wrote it. Where it quotes an answer, `text` is what stands in for a blank one. */
export interface WrittenPart extends TextPart {
  quote?: { key: string; written: string };
}

/** `{{key}}`, or `{{key|words for a blank answer}}`. */
export const QUOTE = /\{\{ *([\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,99}) *(?:\|([^{}\n]{0,200}))?\}\}/gu;

const LINK = /\[([^[\]\n]+)\]\(((?:https?:\/\/|mailto:)(?:[^\s()]|\([^\s()]*\))+)\)/giu;
const BARE_ADDRESS = /https?:\/\/(?:(?!\{\{)[^\s<>])*(?!\{\{)[^\s<>.,;:!?)'"*]/gu;

/** An asterisk that touches one of these is arithmetic, a footnote or a wildcard. Some scripts write no spaces. */
const WORD = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}])[\p{L}\p{N}/\\]/u;

interface Asterisks {
  part: WrittenPart;
  index: number;
}

export function writtenParts(text: string, isInLink = false): WrittenPart[] {
  const tokens = new RegExp(`${QUOTE.source}|${LINK.source}|${BARE_ADDRESS.source}|\\*+|\\n`, 'giu');
  const parts: WrittenPart[] = [];
  let open: Asterisks[] = [];
  let end = 0;
  for (const { 0: token, 1: key, 2: standIn = '', 3: label, 4: href, index } of text.matchAll(tokens)) {
    parts.push({ text: text.slice(end, index) });
    end = index + token.length;
    if (key) parts.push({ text: standIn.trim(), quote: { key, written: token } });
    else if (label) parts.push(...writtenParts(label, true).map((part) => ({ ...part, href })));
    else if (token.startsWith('*')) open = emphasize(parts, open, token, text[index - 1], text[end]);
    else parts.push({ text: token, ...(token !== '\n' && !isInLink && { href: token }) });
    if (token === '\n') open = [];
  }
  parts.push({ text: text.slice(end) });
  return parts.filter((part) => part.text || part.quote);
}

/** Adds a run of asterisks, which may close the runs that are `open`. Gives those that are open after it. */
function emphasize(parts: WrittenPart[], open: Asterisks[], run: string, before = ' ', after = ' ') {
  const part = { text: run };
  // As in "*", which names the sign.
  const isMarkup = run.length <= 3 && !(before === after && /["']/.test(after));
  let last = open.at(-1);
  if (isMarkup && !/[\s([]/.test(before) && !WORD.test(after)) {
    while (last && part.text && (last.part.text.length <= part.text.length || last.part.text.length === 3)) {
      const length = Math.min(last.part.text.length, part.text.length);
      if (length < part.text.length && run.length < 3) break;
      for (const inner of parts.slice(last.index + 1)) {
        if (length > 1) inner.bold = true;
        if (length !== 2) inner.italic = true;
      }
      last.part.text = last.part.text.slice(length);
      part.text = part.text.slice(length);
      if (!last.part.text) open.pop();
      last = open.at(-1);
    }
  }
  const opens = isMarkup && part.text === run && !WORD.test(before) && !/[\s.,;:!?)\]/]/.test(after);
  // Only bold and italic can nest, so an older opening was a stray asterisk.
  const stillOpen = opens ? [...open.slice(-1), { part, index: parts.length }] : open;
  parts.push(part);
  return stillOpen;
}

/** Whether it has anything but text and bare web addresses, which the widget shows without further code. */
export function isRich(text: string | undefined): text is string {
  if (!text || !/\*|\]\(|\{\{/.test(text)) return false;
  return writtenParts(text).some(
    (part) => part.quote ?? part.bold ?? part.italic ?? (part.href && part.href !== part.text),
  );
}

/**
 * A label, title or help text for a heading, a message or a list: without its markup, and with a quoted answer as the
 * author's words for a blank one, or else an ellipsis.
 */
export function plainLabel(text: string): string {
  if (!isRich(text)) return text;
  return writtenParts(text)
    .map((part) => part.text || '…')
    .join('');
}
