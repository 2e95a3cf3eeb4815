import { plainLabel, type Field } from '@waybill/domain';
import { partAfter } from './headings';
import { plainCell } from './plain-cell';

const SEPARATOR = /\s*([,;\n])\s*/;
/** More than a field has options, commas and all. */
const MOST_PIECES = 5000;

export const TICKED = /^(?:1(?:[.,]0+)?|true|yes|x|checked|wahr|vrai|verdadero|verdadeiro|vero|waar)$/i;
export const UNTICKED = /^(?:0(?:[.,]0+)?|false|no|unchecked|falsch|faux|falso|onwaar)$/i;

/** Pieces at the even places, and what separates them at the odd ones. */
const piecesOf = (text: string) =>
  text
    .trim()
    .replace(/[^\S\n]+/g, ' ')
    .replace(/\n\s+/g, '\n')
    .split(SEPARATOR);
const comparable = (text: string) => piecesOf(text).join('').normalize().toLowerCase();
const folded = (text: string) => text.normalize('NFKC').toLowerCase();
/** Typeform exports an option with the marks of its bold and italics, which a form here does not keep. */
const unmarked = (text: string) => text.replace(/(\*{1,2}|_)([^\s*_][^*_]{0,500})\1/g, '$2');

/** A field's options, found as exports write them: by label before value. */
export class Choices {
  private readonly exact = new Map<string, string>();
  private readonly alike = new Map<string, string>();
  private readonly respelled = new Map<string, string | undefined>();
  private readonly mostPieces: number;

  constructor(private readonly field: Field) {
    const options = (field.options ?? []).toReversed();
    for (const name of ['value', 'label'] as const) {
      for (const { [name]: text, value } of options) {
        this.exact.set(text, value);
        this.alike.set(comparable(text), value);
      }
    }
    for (const { label, value } of options) {
      const plain = plainCell(label);
      this.respelled.set(plain, this.respelled.has(plain) ? undefined : value);
    }
    this.mostPieces = Math.max(1, ...options.map(({ label }) => piecesOf(label).length));
  }

  named(text: string): string | undefined {
    return (
      this.exact.get(text) ?? this.alike.get(comparable(text)) ?? this.alike.get(comparable(unmarked(text)))
    );
  }

  /** Also a number that a spreadsheet has respelled, and Typeform's 1 and 0 for yes and no. */
  one(text: string): string | undefined {
    const found = this.named(text) ?? this.respelled.get(plainCell(text));
    if (found !== undefined || !(TICKED.test(text) || UNTICKED.test(text))) return found;
    const words = TICKED.test(text)
      ? ['yes', 'true', 'i accept']
      : ['no', 'false', "i don't accept", 'i don’t accept'];
    return words.map((word) => this.named(word)).find((value) => value !== undefined);
  }

  /** The option that has a column to itself under this heading, as `Option` or as `Question (Option)`. */
  ofColumn(heading: string): string | undefined {
    const label = plainLabel(this.field.label).trim();
    return this.named(partAfter(heading, label) ?? partAfter(folded(heading), folded(label)) ?? heading);
  }

  /** As our export joins them. What follows the options was typed, and stays whole even if it names one. */
  beforeOther(text: string): { values: string[]; unknown: string } {
    const parts = text.split('; ');
    const values = new Set<string>();
    let from = 0;
    while (from < parts.length) {
      const runs = parts
        .slice(from, from + this.mostPieces)
        .map((_, last, some) => this.named(some.slice(0, last + 1).join('; ')));
      const last = runs.findLastIndex((value) => value !== undefined && !values.has(value));
      const value = runs[last];
      if (value === undefined) break;
      values.add(value);
      from += last + 1;
    }
    return { values: [...values], unknown: parts.slice(from).join('; ') };
  }

  /** Options may hold separators themselves, so this takes the reading that leaves least unknown, in the fewest options. */
  joined(text: string): { values: string[]; unknown: string } {
    const whole = this.one(text);
    if (whole !== undefined) return { values: [whole], unknown: '' };
    const pieces = piecesOf(text);
    if (pieces.length > MOST_PIECES) return { values: [], unknown: text };

    const best: { cost: number; next: number; value?: string }[] = [];
    const costFrom = (place: number) => best[place]?.cost ?? 0;
    for (let from = pieces.length - 1; from >= 0; from -= 2) {
      let choice: (typeof best)[number] = {
        cost: costFrom(from + 2) + (pieces[from] ? MOST_PIECES : 0),
        next: from + 2,
      };
      let run = '';
      for (let to = from; to < Math.min(pieces.length, from + this.mostPieces); to += 2) {
        run += (to > from ? pieces[to - 1] : '') + (pieces[to] ?? '');
        const words = run.normalize().toLowerCase();
        const value = this.exact.get(run) ?? this.alike.get(words) ?? this.alike.get(unmarked(words));
        const cost = costFrom(to + 2) + 1;
        if (value !== undefined && cost <= choice.cost) choice = { cost, next: to + 2, value };
      }
      best[from] = choice;
    }

    const values: string[] = [];
    const unknown: string[] = [];
    for (let place = 0, step; (step = best[place]); place = step.next) {
      if (step.value === undefined) unknown.push(pieces[place] ?? '');
      else values.push(step.value);
    }
    return { values, unknown: unknown.filter(Boolean).join(', ') };
  }
}
