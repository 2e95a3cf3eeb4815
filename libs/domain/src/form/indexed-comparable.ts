import { Comparable } from './comparable';

/** Once this many characters have been searched, an index of the text costs less than going on without. */
const INDEX_AFTER = 500_000;
const GRAM = 3;

/** Where each run of `GRAM` characters begins. */
function indexOf(text: string): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (let at = 0; at < text.length; at++) {
    const gram = text.slice(at, at + GRAM);
    const places = index.get(gram);
    if (places) places.push(at);
    else index.set(gram, [at]);
  }
  return index;
}

/** For the server, where a stranger's long answer may meet thousands of rules. */
export class IndexedComparable extends Comparable {
  private searched = 0;
  private index?: Map<string, number[]>;

  override contains(part: string): boolean {
    const { text } = this;
    if (part.length < GRAM || (this.searched += text.length) < INDEX_AFTER) return text.includes(part);
    const index = (this.index ??= indexOf(text));
    let rarest: { places: number[]; offset: number } | undefined;
    for (let offset = 0; offset + GRAM <= part.length; offset++) {
      const places = index.get(part.slice(offset, offset + GRAM));
      if (!places) return false;
      if (places.length < (rarest?.places.length ?? Infinity)) rarest = { places, offset };
    }
    return (
      rarest?.places.some((at) => at >= rarest.offset && text.startsWith(part, at - rarest.offset)) ?? false
    );
  }
}
