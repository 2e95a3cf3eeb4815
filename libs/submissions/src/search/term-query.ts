import { FormTerms, wordsIn, type Findable, type IsCommon, type Term } from './terms';

/** More words, or more terms for one, cost more to look up than they rule out. */
const MOST_WORDS = 4;
const TERMS_A_WORD = 12;
const FEWEST_PLACES = 3;

export type TermQuery = Term | { all: TermQuery[] } | { any: TermQuery[] };

/**
 * For each place in the text, the terms of which a match has one. A response has the shortest piece that was not
 * common when it was indexed, so the pieces that have become common since are asked for too.
 */
function placesIn(text: string, terms: FormTerms, isCommon: IsCommon): Term[][] {
  const places: { start: number; pieces: Term[] }[] = [];
  for (const word of wordsIn(text)) {
    for (let start = 0; start < word.length; start++) {
      const long = terms.ofLongPiece(word, start, isCommon);
      if (long !== undefined) {
        places.push({ start, pieces: [long] });
        continue;
      }
      const pieces: Term[] = [];
      const rare = terms.ofPiece(word, start, (term) => {
        pieces.push(term);
        return isCommon(term);
      });
      if (rare !== undefined) places.push({ start, pieces });
    }
  }
  // The cheapest first, and among those the ones that do not overlap.
  return places
    .sort((a, b) => a.pieces.length - b.pieces.length || (a.start % 3) - (b.start % 3))
    .map(({ pieces }) => pieces);
}

function textQuery(text: string, terms: FormTerms, isCommon: IsCommon): TermQuery | null {
  const all: TermQuery[] = [];
  let used = 0;
  for (const any of placesIn(text, terms, isCommon)) {
    used += any.length;
    if (used > TERMS_A_WORD && all.length >= FEWEST_PLACES) break;
    all.push({ any });
  }
  return all.length > 0 ? { all } : null;
}

function wordQuery({ texts, values }: Findable, terms: FormTerms, isCommon: IsCommon): TermQuery | null {
  // Whatever has the longer text has the shorter one too.
  const shortest = texts.filter((text) => !texts.some((other) => other !== text && text.includes(other)));
  const any = [
    ...shortest.map((text) => textQuery(text, terms, isCommon)),
    ...values.map((value) => terms.ofValue(value)).map((term) => (isCommon(term) ? null : term)),
  ];
  return any.every((each) => each !== null) ? { any } : null;
}

/** What the entry of every match fits. Null when the index cannot tell, as each word is too short or too common. */
export function termQuery(formId: string, words: Findable[], isCommon: IsCommon): TermQuery | null {
  const terms = new FormTerms(formId);
  const all = words.flatMap((word) => wordQuery(word, terms, isCommon) ?? []).slice(0, MOST_WORDS);
  return all.length > 0 ? { any: [{ all }, terms.anything] } : null;
}

/** All that `termQuery` could want to know about. */
export function termsToKnow(formId: string, words: Findable[]): Term[] {
  const asked = new Set<Term>();
  termQuery(formId, words, (term) => Boolean(asked.add(term)));
  return [...asked];
}
