/** Made when first needed, since it loads megabytes of locale data. */
let graphemes: Intl.Segmenter | undefined;
/** No two of these make one character, and the segmenter is slow. */
const PLAIN = /^[\n -\u02ff]{2}$/;

/** At most `limit` UTF-16 units, marked where cut, and never part of an emoji, be it a flag or a family. */
export function shortened(text: string, limit: number, ending = '…'): string {
  if (text.length <= limit) return text;
  const cut = limit - ending.length;
  if (PLAIN.test(text.slice(cut - 1, cut + 1))) return text.slice(0, cut) + ending;
  graphemes ??= new Intl.Segmenter();
  // The character after the cut may take two units, and decides whether it belongs to the one before.
  const end = graphemes.segment(text.slice(0, cut + 2)).containing(cut)?.index ?? 0;
  return text.slice(0, end) + ending;
}

/** The greatest length that fits, to within `step`. Gives `shortest` when none does. */
export function longestFitting(
  fits: (length: number) => boolean,
  { shortest, tooLong, step = 1 }: { shortest: number; tooLong: number; step?: number },
): number {
  let [low, high] = [shortest, tooLong];
  while (high - low > step) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}
