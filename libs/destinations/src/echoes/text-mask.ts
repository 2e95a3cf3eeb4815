// Receivers echo what they were sent, in error pages above all, and in whatever encoding those are written.
import { MASK } from '@waybill/contracts';
import { possibleEndings, readingsOf } from './escapes';

/** Shorter values, such as `1` or `true`, would blank out ordinary words. */
const SHORTEST_SECRET = 6;
/** This much of a secret's beginning counts as an echo, since a receiver may abbreviate it. */
const SHORTEST_BEGINNING = 16;
/** The same at the end of a text that we cut ourselves. */
const SHORTEST_AT_CUT = 3;
const LONGEST_CUT_ESCAPES = 32;

interface Spelling {
  whole: string;
  /** What must be found of it. */
  beginning: string;
}
type TextRange = [start: number, end: number];

/** Masks secrets in a text. `isCut` says that the text may end in the middle of one. */
export type TextMask = (text: string, isCut?: boolean) => string;

/** Evens out capitals, and the plus that a form writes for a space. The length stays, which `İ` would not let it. */
function fold(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('+', ' ');
}

function spelling(text: string, certainLength = text.length): Spelling {
  const whole = fold(text);
  return { whole, beginning: whole.slice(0, Math.min(certainLength, SHORTEST_BEGINNING)) };
}

/** Base64 takes three bytes at a time, so inside a longer text a secret can be spelt in three ways. */
function inBase64(secret: Buffer): Spelling[] {
  return [0, 1, 2].flatMap((before) => {
    const bytes = Buffer.concat([Buffer.alloc(before), secret]);
    const start = Math.ceil((before * 4) / 3);
    const certainLength = Math.floor((bytes.length * 4) / 3) - start;
    return (['base64', 'base64url'] as const).map((alphabet) =>
      spelling(bytes.toString(alphabet).slice(start), certainLength),
    );
  });
}

/** A secret that itself looks escaped is decoded along with the text around it. */
function spellingsOf(secret: string): Spelling[] {
  const bytes = Buffer.from(secret);
  return [
    ...readingsOf(secret).flatMap(({ text }) => (text.length < SHORTEST_SECRET ? [] : spelling(text))),
    ...inBase64(bytes),
    spelling(bytes.toString('hex')),
  ];
}

function rangesIn(text: string, { whole, beginning }: Spelling): TextRange[] {
  const ranges: TextRange[] = [];
  for (let start = text.indexOf(beginning); start >= 0;) {
    let end = start + beginning.length;
    while (end < text.length && text[end] === whole[end - start]) end++;
    ranges.push([start, end]);
    start = text.indexOf(beginning, end);
  }
  return ranges;
}

/** Where a secret begins that runs on past the end of the text. */
function startOfCutOff(text: string, { whole }: Spelling): number | undefined {
  const from = Math.max(0, text.length - whole.length - LONGEST_CUT_ESCAPES);
  for (const tail of possibleEndings(text.slice(from))) {
    for (let start = 0; start <= tail.length - SHORTEST_AT_CUT; start++)
      if (tail[start] === whole[0] && whole.startsWith(tail.slice(start))) return from + start;
  }
  return undefined;
}

function masked(text: string, ranges: TextRange[]): string {
  let result = '';
  let done = 0;
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    if (start >= done) result += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

export function textMask(secrets: string[]): TextMask {
  const all = secrets.filter(({ length }) => length >= SHORTEST_SECRET).flatMap(spellingsOf);
  const spellings = [...new Map(all.map((each) => [each.whole, each])).values()];
  return (written, isCut = false) => {
    if (written.length < SHORTEST_SECRET && !isCut) return written;
    const ranges: TextRange[] = [];
    for (const reading of readingsOf(written)) {
      const text = fold(reading.text);
      for (const each of spellings) {
        for (const [start, end] of rangesIn(text, each))
          ranges.push([reading.origin(start), reading.origin(end)]);
        const cutOff = isCut ? startOfCutOff(text, each) : undefined;
        if (cutOff !== undefined) ranges.push([reading.origin(cutOff), written.length]);
      }
    }
    return masked(written, ranges);
  };
}
