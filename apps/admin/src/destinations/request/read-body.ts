import type { JsonValue } from '@waybill/contracts';
import { LIQUID_TAG, straightenTags } from '../templates/straighten-tags';

/** `offsets` has where each value begins in the text, by its dotted path. */
export type BodyReading =
  | { body: JsonValue; offsets: Map<string, number> }
  | { problem: string; offset: number };

/** Only to spare the stack. The server's own limit is lower, and its message names it. */
const DEEPEST = 200;

const sticky = (pattern: RegExp) => new RegExp(pattern, 'y');
/** Space of any kind, comments, and the fence around a Markdown code block. */
const BLANK = /(?:[\s\u200b-\u200d\u2060]+|\/\/.*|\/\*[^]*?\*\/|```\w*)*/y;
const TAG = sticky(LIQUID_TAG);
const WORD = /[^\s,:{}[\]"'“”„‘’‚]+/y;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const ESCAPE = /\\(u[\da-fA-F]{4}|["'\\/bfnrt])/y;
const LITERALS = new Map<string, JsonValue>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

/** What closes each opening quote. Any but JSON's own may also be an apostrophe, or quote something within the text. */
const CLOSERS: [opening: RegExp, closing: RegExp][] = [
  [/"/y, /"/y],
  [/[“”„]/y, /[“”"](?=[^\S\n]*([,:}\]\n]|\/[/*]|$))/y],
  [/['‘’‚]/y, /['‘’](?=[^\S\n]*([,:}\]\n]|\/[/*]|$))/y],
];

class Unreadable extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** No JSON library can do this, because a quote inside `{{ … }}` does not end the string around it. */
class BodyReader {
  readonly offsets = new Map<string, number>();
  private at = 0;

  constructor(private readonly text: string) {}

  whole(): JsonValue {
    this.take(BLANK);
    if (this.atEnd) return null;
    const body = this.value([]);
    this.take(BLANK);
    if (this.take(/:/y)) this.fail('Put { before the first name, and } after the last value.', 0);
    this.take(/[,;]/y);
    this.take(BLANK);
    if (!this.atEnd) this.fail('The body has ended before this. Look for a } or ] too many.');
    return body;
  }

  private value(path: string[]): JsonValue {
    if (path.length > DEEPEST) this.fail('This is nested too deeply.');
    this.offsets.set(path.join('.'), this.at);
    this.refuseLogic();
    if (this.sees(/\{\{/y)) return this.unquotedPlaceholders();
    if (this.sees(/\{/y)) return this.object(path);
    if (this.sees(/\[/y)) return this.list(path);
    return this.quoted() ?? this.literal();
  }

  private object(path: string[]): JsonValue {
    const members = new Map<string, JsonValue>();
    this.each('}', () => {
      const start = this.at;
      this.refuseLogic();
      const name =
        this.quoted({ isName: true }) ?? this.take(WORD) ?? this.fail('A name in quotes is missing.');
      if (members.has(name)) this.fail(`“${name}” is listed twice.`, start);
      this.take(BLANK);
      if (!this.take(/:/y)) this.fail(`A colon is missing after “${name}”.`, start);
      this.take(BLANK);
      members.set(name, this.value([...path, name]));
    });
    return Object.fromEntries(members);
  }

  private list(path: string[]): JsonValue {
    const items: JsonValue[] = [];
    this.each(']', () => items.push(this.value([...path, String(items.length)])));
    return items;
  }

  /** Reads from an opening bracket to `closing`. The last part may have a comma after it too. */
  private each(closing: '}' | ']', readPart: () => void): void {
    const start = this.at++;
    let lastEnd: number | undefined;
    for (this.take(BLANK); this.text[this.at] !== closing; this.take(BLANK)) {
      if (this.atEnd) this.fail(`The ${this.text[start]} here is never closed with ${closing}.`, start);
      if (this.sees(/[}\]]/y)) this.fail(`This ${this.text[this.at]} comes where a ${closing} should.`);
      if (lastEnd === undefined) {
        readPart();
        lastEnd = this.at;
      } else if (this.take(/,/y)) lastEnd = undefined;
      else this.failWithoutComma(lastEnd);
    }
    this.at++;
  }

  private failWithoutComma(lastEnd: number): never {
    this.refuseLogic();
    const isInText = this.text[lastEnd - 1] === '"' && !this.text.slice(lastEnd, this.at).includes('\n');
    const hint = isInText ? ' If the text goes on, write the quote inside it as \\".' : '';
    return this.fail(`A comma is missing after the value.${hint}`, lastEnd);
  }

  private quoted({ isName = false } = {}): string | undefined {
    const start = this.at;
    const closing = CLOSERS.find(([opening]) => this.take(opening))?.[1];
    if (!closing) return undefined;
    let content = '';
    let tagEnd = 0;
    while (this.at < tagEnd || !this.take(closing)) {
      if (this.atEnd || this.sees(/[\r\n]/y)) this.failUnclosed(start);
      if (!isName && this.at >= tagEnd) tagEnd = this.at + (this.sees(TAG)?.length ?? 0);
      content += this.sees(/\\/y) ? this.escape() : this.text[this.at++];
    }
    return isName ? content : straightenTags(content);
  }

  private failUnclosed(start: number): never {
    const isCurled = this.text[start] === '"' && /[“”]/.test(this.text.slice(start, this.at));
    return this.fail(
      isCurled
        ? 'A text that opens with a straight quote (") must close with one, and not with a curly one.'
        : 'A closing quote is missing. For a line break within a text, write \\n.',
      start,
    );
  }

  private escape(): string {
    const escape = this.take(ESCAPE) ?? this.fail('Write a backslash as \\\\.');
    return escape === "\\'" ? "'" : (JSON.parse(`"${escape}"`) as string);
  }

  private unquotedPlaceholders(): string {
    const start = this.at;
    while (this.take(TAG)) this.take(/[^\S\n]*(?=\{\{)/y);
    if (this.at === start || this.sees(/\{\{/y)) this.fail('A {{ is never closed with }}.');
    if (this.sees(/[^\S\n]*[^\s,}\]/]/y))
      this.fail('Put quotes around a text that has more than a placeholder.');
    // Elsewhere `| json` is how a bare placeholder keeps its type. Here it would encode the value twice.
    return straightenTags(this.text.slice(start, this.at)).replace(/\|\s*json\s*\}\}$/, '}}');
  }

  private literal(): JsonValue {
    const start = this.at;
    const word = this.take(WORD) ?? this.fail('A value is missing.');
    if (LITERALS.has(word)) return LITERALS.get(word) ?? null;
    if (LITERALS.has(word.toLowerCase())) this.fail(`Write ${word.toLowerCase()} in small letters.`, start);
    if (!NUMBER.test(word))
      this.fail(`Put quotes around the text that begins with ${word.slice(0, 40)}.`, start);
    const number = Number(word);
    if (!Number.isFinite(number) || (/^-?\d+$/.test(word) && String(number) !== word.replace(/^-0$/, '0')))
      this.fail(
        `${word.slice(0, 40)} is too long for a number, and would lose digits. Put it in quotes.`,
        start,
      );
    return number;
  }

  private refuseLogic(): void {
    if (this.sees(/\{%/y))
      this.fail('{% … %} works only between quotes. It cannot add or leave out a member.');
  }

  private get atEnd(): boolean {
    return this.at >= this.text.length;
  }

  private sees(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0];
  }

  private take(pattern: RegExp): string | undefined {
    const found = this.sees(pattern);
    this.at += found?.length ?? 0;
    return found;
  }

  private fail(message: string, offset = this.at): never {
    throw new Unreadable(message, offset);
  }
}

/** Reads JSON as people type and paste it; blank is no body. What could mean two things is refused, with its place and cause. */
export function readBody(text: string): BodyReading {
  const reader = new BodyReader(text);
  try {
    return { body: reader.whole(), offsets: reader.offsets };
  } catch (error) {
    if (error instanceof Unreadable) return { problem: error.message, offset: error.offset };
    throw error;
  }
}

export function writeBody(body: unknown): string {
  return body === null ? '' : JSON.stringify(body, null, 2);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
