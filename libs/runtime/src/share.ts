export interface MemoryNeed {
  bytes: number;
  /** Bytes that all holders who name the same key have in common, such as one response's answers. */
  common?: { key: string; bytes: number }[];
}

/** Gives back what was taken. A second call does nothing. */
export type Release = () => void;

interface Waiter {
  need: MemoryNeed;
  grant(release: Release): void;
}

/** A part of the memory budget. What does not fit waits in line; an empty share takes a need of any size. */
export class Share {
  private taken = 0;
  private readonly common = new Map<string, { bytes: number; holders: number }>();
  private readonly line: Waiter[] = [];

  constructor(readonly bytes: number) {}

  get used(): number {
    return this.taken;
  }

  get waiting(): number {
    return this.line.length;
  }

  /** Null if others are waiting, or if it would fill more than the fraction `upTo` of the share. */
  tryTake(need: MemoryNeed, upTo = 1): Release | null {
    return this.line.length === 0 && this.fits(need, upTo) ? this.hold(need) : null;
  }

  /** Waits for room, at the back of the line or `ahead` of it. Null if the signal aborts first. */
  take(
    need: MemoryNeed,
    { signal, ahead }: { signal?: AbortSignal; ahead?: boolean } = {},
  ): Promise<Release | null> {
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve(null);
      const leave = () => {
        this.line.splice(this.line.indexOf(waiter), 1);
        resolve(null);
        this.admit();
      };
      const waiter: Waiter = {
        need,
        grant(release) {
          signal?.removeEventListener('abort', leave);
          resolve(release);
        },
      };
      signal?.addEventListener('abort', leave);
      if (ahead) this.line.unshift(waiter);
      else this.line.push(waiter);
      this.admit();
    });
  }

  async during<Result>(bytes: number, work: () => Promise<Result>): Promise<Result> {
    const release = await this.take({ bytes });
    try {
      return await work();
    } finally {
      release?.();
    }
  }

  private fits({ bytes, common = [] }: MemoryNeed, upTo: number): boolean {
    const added = common.reduce((sum, part) => sum + (this.common.has(part.key) ? 0 : part.bytes), bytes);
    return this.taken === 0 || this.taken + added <= this.bytes * upTo;
  }

  private hold({ bytes, common = [] }: MemoryNeed): Release {
    this.taken += bytes;
    const parts = common.map(({ key, bytes }) => {
      const part = this.common.get(key) ?? { bytes, holders: 0 };
      if (part.holders++ === 0) this.taken += bytes;
      this.common.set(key, part);
      return { key, part };
    });
    let held = true;
    return () => {
      if (!held) return;
      held = false;
      this.taken -= bytes;
      for (const { key, part } of parts) {
        if (--part.holders > 0) continue;
        this.taken -= part.bytes;
        this.common.delete(key);
      }
      this.admit();
    };
  }

  private admit(): void {
    for (let next; (next = this.line[0]) && this.fits(next.need, 1);) {
      this.line.shift();
      next.grant(this.hold(next.need));
    }
  }
}
