const LONGEST_COMPARED = 100;

/** How many characters must be added, dropped, changed or swapped to turn one text into the other. */
function distance(a: string, b: string): number {
  let twoBack: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        (last[j] ?? 0) + 1,
        (row[j - 1] ?? 0) + 1,
        (last[j - 1] ?? 0) + Number(a[i - 1] !== b[j - 1]),
        isSwap ? (twoBack[j - 2] ?? 0) + 1 : Infinity,
      );
    }
    [twoBack, last] = [last, row];
  }
  return last[b.length] ?? 0;
}

const folded = (name: string) =>
  name
    .slice(0, LONGEST_COMPARED)
    .toLowerCase()
    .replace(/[\s_.-]/g, '');

/** The known name that was most likely meant. */
export function closest(typed: string, known: Iterable<string>): string | undefined {
  const sought = folded(typed);
  let best: string | undefined;
  let least = Math.min(3, Math.floor(sought.length / 3)) + 1;
  for (const name of known) {
    const candidate = folded(name);
    if (Math.abs(candidate.length - sought.length) >= least) continue;
    const apart = distance(sought, candidate);
    if (apart < least) [best, least] = [name, apart];
  }
  return best;
}

export function didYouMean(name: string | undefined): string {
  return name ? ` Did you mean ${name}?` : '';
}
