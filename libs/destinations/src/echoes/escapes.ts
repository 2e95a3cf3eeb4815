import { unescape } from 'node:querystring';
import { decodeHTMLStrict } from 'entities/decode';

/** A JSON or JavaScript escape, a percent-encoded character, or an HTML entity. */
const ESCAPE =
  /\\(?:u[\da-f]{4}|x[\da-f]{2}|[^\p{L}\p{N}])|%[c-f][\da-f](?:%[89ab][\da-f]){1,3}|%[\da-f]{2}|&#?\w{1,31};/giu;
const UNFINISHED_ESCAPE = /(?:\\(?:[ux][\da-f]{0,3})?|%[\da-f]?|&#?\w{0,31})$/i;
/** As in an address, in JSON, quoted in JSON, on an HTML page. */
const DEEPEST = 4;

/** A text with some rounds of its escapes undone. */
export interface UnescapedText {
  text: string;
  /** Where the character at this index begins in the text as it came. */
  origin(index: number): number;
}

function decode(escape: string): string {
  if (escape.startsWith('%')) return unescape(escape);
  if (escape.startsWith('&')) return decodeHTMLStrict(escape);
  return escape.length > 3 ? String.fromCharCode(parseInt(escape.slice(2), 16)) : escape.slice(1);
}

function originsAfterDecoding(text: string): number[] {
  const origins: number[] = [];
  let next = 0;
  for (const { 0: escape, index } of text.matchAll(ESCAPE)) {
    const end = index + decode(escape).length;
    while (next < end) origins.push(next++);
    next = index + escape.length;
  }
  while (next <= text.length) origins.push(next++);
  return origins;
}

/** The text as it came, and then after each further round of decoding that changes it. */
export function readingsOf(written: string): UnescapedText[] {
  const readings: UnescapedText[] = [{ text: written, origin: (index) => index }];
  for (const outer of readings) {
    const text = outer.text.replace(ESCAPE, decode);
    if (text === outer.text || readings.length > DEEPEST) break;
    let origins: number[] | undefined;
    const origin = (index: number) =>
      outer.origin((origins ??= originsAfterDecoding(outer.text))[index] ?? outer.text.length);
    readings.push({ text, origin });
  }
  return readings;
}

/** A cut text, and what is left without the escapes that the cut may have divided: one for each depth. */
export function possibleEndings(cut: string): Set<string> {
  const endings = new Set([cut]);
  for (const ending of endings)
    if (endings.size <= DEEPEST) endings.add(ending.replace(UNFINISHED_ESCAPE, ''));
  return endings;
}
