// A number is counted in the range of its first digit: 7 to 8, 20 to 30, 400 to 500. The narrowest is a tenth wide.
const NARROWEST = 0.1;
const MOST_SHOWN = 12;

/** The first digits that begin a range, from the finest way of showing them to the coarsest. */
const SHOWN_DIGITS = [[1, 2, 3, 4, 5, 6, 7, 8, 9], [1, 2, 5], [1]];

export interface Range {
  atLeast: number;
  below: number;
  count: number;
}

function rangeOf(number: number, digits: number[]): Omit<Range, 'count'> {
  if (number >= 0 && number < NARROWEST) return { atLeast: 0, below: NARROWEST };
  if (number < 0 && number >= -NARROWEST) return { atLeast: -NARROWEST, below: 0 };
  // From text, since 3 * 0.1 is not 0.3.
  const power = Number(number.toExponential().split('e')[1]);
  const edges = [`${digits.at(-1)}e${power - 1}`, ...[...digits, 10].map((digit) => `${digit}e${power}`)].map(
    (edge) => Math.sign(number) * Number(edge),
  );
  return {
    atLeast: Math.max(...edges.filter((edge) => edge <= number)),
    below: Math.min(...edges.filter((edge) => edge > number)),
  };
}

/** The lower end of the range that it is counted in. */
export function rangeStart(number: number): number {
  return rangeOf(number, SHOWN_DIGITS[0] ?? []).atLeast;
}

/** Joins the counted ranges, given by their lower ends, until they are few enough to take in. */
export function shownRanges(counted: { start: number; count: number }[]): Range[] {
  let shown: Range[] = [];
  for (const digits of SHOWN_DIGITS) {
    const ranges = new Map<number, Range>();
    for (const { start, count } of counted) {
      const range = rangeOf(start, digits);
      ranges.set(range.atLeast, { ...range, count: count + (ranges.get(range.atLeast)?.count ?? 0) });
    }
    shown = [...ranges.values()].sort((a, b) => a.atLeast - b.atLeast);
    if (shown.length <= MOST_SHOWN) break;
  }
  return shown;
}
