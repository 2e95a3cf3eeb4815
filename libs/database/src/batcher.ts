import { BATCH_BYTES } from './batches';
import { isUnavailable } from './errors';

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Rules<Item> {
  /** Items with the same key never share a batch. */
  exclusiveKey?: (item: Item) => string;
  /** A batch ends at `BATCH_BYTES`. */
  bytesOf?: (item: Item) => number;
}

const LARGEST_BATCH = 128;

/**
 * Lets concurrent callers share one trip to the database. There is no timer: a batch is whatever arrived while
 * the one before it ran. When a batch fails its items run one by one, so a bad item fails alone.
 */
export class Batcher<Item, Result> {
  private waiting: Waiting<Item, Result>[] = [];
  private running = false;

  constructor(
    /** Returns one result for each item, in order. */
    private readonly run: (items: Item[]) => Promise<Result[]>,
    private readonly rules: Rules<Item> = {},
  ) {}

  add(item: Item): Promise<Result> {
    if (!this.running) {
      this.running = true;
      setImmediate(() => void this.runNext());
    }
    return new Promise((resolve, reject) => this.waiting.push({ item, resolve, reject }));
  }

  private async runNext(): Promise<void> {
    await this.settle(this.takeBatch());
    this.running = this.waiting.length > 0;
    if (this.running) setImmediate(() => void this.runNext());
  }

  private takeBatch(): Waiting<Item, Result>[] {
    const keys = new Set<unknown>();
    const batch: Waiting<Item, Result>[] = [];
    let room = BATCH_BYTES;
    this.waiting = this.waiting.filter((entry) => {
      if (batch.length === LARGEST_BATCH) return true;
      const key = this.rules.exclusiveKey?.(entry.item) ?? entry;
      if (keys.has(key)) return true;
      keys.add(key);
      // Light items may pass a heavy one, which is first in a later batch.
      const bytes = this.rules.bytesOf?.(entry.item) ?? 0;
      if (bytes > room && batch.length > 0) return true;
      room -= bytes;
      batch.push(entry);
      return false;
    });
    return batch;
  }

  private async settle(batch: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await this.run(batch.map(({ item }) => item));
      batch.forEach((entry, i) => entry.resolve(results[i] as Result));
    } catch (error) {
      if (isUnavailable(error)) [...batch, ...this.waiting.splice(0)].forEach((entry) => entry.reject(error));
      else if (batch.length === 1) batch[0]?.reject(error);
      else for (const entry of batch) await this.settle([entry]);
    }
  }
}
