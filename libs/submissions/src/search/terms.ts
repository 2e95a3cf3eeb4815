// What the search index holds of a response. A change here needs a migration that has the index built again.
//
// From each place in a word it takes the shortest piece that is not common in the form, of three characters or more.
// So text that most responses share costs nothing, and few terms lead to more than some thousand of them. It takes the
// piece of six characters too, unless that is common, which tells apart addresses and numbers that are much alike.

const LONGEST_PIECE = 8;
const LONG_PIECE = 6;
/** From here on one character is a syllable or a word, and a name may have only two. */
const FIRST_IDEOGRAPH = 0x2e80;

/** What a response can be found by. */
export interface Findable {
  /** By any part of a word. */
  texts: string[];
  /** Only whole. */
  values: string[];
}

/** A hash of 30 bits, different in each form. Two that collide only bring up a response that is then not a match. */
export type Term = number;
export type IsCommon = (term: Term) => boolean;

/** FNV-1a, which can be carried on a character at a time. */
const step = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);
const finish = (hash: number): Term => Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 2;

function hashOf(text: string, hash: number): number {
  for (let at = 0; at < text.length; at++) hash = step(hash, text.charCodeAt(at));
  return hash;
}

export const wordsIn = (text: string): string[] => text.split(/\s+/);

/** As both databases take it for one word. */
export const spelt = (term: Term): string => term.toString(32).padStart(6, '0');

export class FormTerms {
  private readonly salt: number;
  /** Stands for all the terms of a response that is too large to index. Every search asks for it. */
  readonly anything: Term;

  constructor(formId: string) {
    this.salt = hashOf(formId, 0x811c9dc5);
    this.anything = finish(this.salt);
  }

  /** No piece begins with a space. */
  ofValue(value: string): Term {
    return finish(hashOf(` ${value}`, this.salt));
  }

  /** Asks about each piece that begins there, shortest first. Undefined if all are common. */
  ofPiece(word: string, start: number, isCommon: IsCommon): Term | undefined {
    const shortest = word.charCodeAt(start) >= FIRST_IDEOGRAPH ? 2 : 3;
    const longest = Math.min(LONGEST_PIECE, word.length - start);
    for (let length = 1, hash = this.salt; length <= longest; length++) {
      hash = step(hash, word.charCodeAt(start + length - 1));
      if (length >= shortest && !isCommon(finish(hash))) return finish(hash);
    }
    return undefined;
  }

  /** Undefined if the word ends sooner, or the piece is common. */
  ofLongPiece(word: string, start: number, isCommon: IsCommon): Term | undefined {
    if (start + LONG_PIECE > word.length) return undefined;
    const term = finish(hashOf(word.slice(start, start + LONG_PIECE), this.salt));
    return isCommon(term) ? undefined : term;
  }

  ofResponse({ texts, values }: Findable, isCommon: IsCommon): Set<Term> {
    const terms = new Set(values.map((value) => this.ofValue(value)).filter((term) => !isCommon(term)));
    for (const word of new Set(texts.flatMap(wordsIn))) {
      for (let start = 0; start < word.length; start++) {
        const shortest = this.ofPiece(word, start, isCommon);
        if (shortest !== undefined) terms.add(shortest);
        const long = this.ofLongPiece(word, start, isCommon);
        if (long !== undefined) terms.add(long);
      }
    }
    return terms;
  }
}
