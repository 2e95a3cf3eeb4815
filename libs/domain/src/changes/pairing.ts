/** Which item of a later list is which of an earlier one. Items are known by their places. */
export class Pairing<Item> {
  /** For each later item, the place of the earlier one. */
  readonly origins: (number | undefined)[];
  private readonly paired = new Set<number>();

  constructor(
    readonly before: Item[],
    readonly after: Item[],
  ) {
    this.origins = after.map(() => undefined);
  }

  /** Unless either already has its match. */
  join(from: number, to: number): void {
    if (this.paired.has(from) || this.origins[to] !== undefined) return;
    this.origins[to] = from;
    this.paired.add(from);
  }

  /** Pairs those that are left and have the same name. A draft may repeat a name, and repeats are paired in order. */
  by(nameOf: (item: Item, place: number) => string | number | undefined): this {
    const waiting = new Map<unknown, number[]>();
    for (const [place, item] of this.removed().reverse()) {
      const name = nameOf(item, place);
      if (name !== undefined && !waiting.get(name)?.push(place)) waiting.set(name, [place]);
    }
    this.after.forEach((item, to) => {
      const from = this.origins[to] === undefined ? waiting.get(nameOf(item, to))?.pop() : undefined;
      if (from !== undefined) this.join(from, to);
    });
    return this;
  }

  removed(): [place: number, item: Item][] {
    return [...this.before.entries()].filter(([place]) => !this.paired.has(place));
  }

  /** What the later item at this place was. */
  earlier(place: number): Item | undefined {
    const from = this.origins[place];
    return from === undefined ? undefined : this.before[from];
  }
}

interface Run {
  origin: number;
  previous: Run | undefined;
}

/** The fewest items whose moving explains the new order: all but a longest rising run of their origins. */
export function movedAmong(origins: (number | undefined)[]): Set<number | undefined> {
  const kept = origins.filter((origin) => origin !== undefined);
  const ends: Run[] = [];
  for (const origin of kept) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as Run).origin < origin) low = middle + 1;
      else high = middle;
    }
    ends[low] = { origin, previous: low > 0 ? ends[low - 1] : undefined };
  }
  const moved = new Set(ends.length < kept.length ? kept : []);
  for (let run = ends.at(-1); run; run = run.previous) moved.delete(run.origin);
  return moved;
}
