import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { SharedCounter } from './shared-counter';

export interface RateLimit {
  /** Counts one use, and throws a 429 refusal past the limit. Never call it inside a transaction. */
  take(key: string): Promise<void>;
  forget(key: string): Promise<void>;
}

interface Rule {
  name: string;
  uses: number;
  perSeconds: number;
  /** Says what the limit is; the refusal adds how long to wait. */
  message: string;
  /** Counted on the connections that are kept for respondents. */
  ofIntake?: boolean;
}

function memoryCounter(perSeconds: number): Pick<SharedCounter, 'count' | 'forget'> {
  const limiter = new RateLimiterMemory({ points: 1, duration: perSeconds });
  return {
    async count(key) {
      const { consumedPoints, msBeforeNext } = await limiter.penalty(key);
      return { uses: consumedPoints, msLeft: msBeforeNext };
    },
    async forget(key) {
      await limiter.delete(key);
    },
  };
}

/** Limits that hold across processes. They are counted in the database, so no request waits for Redis. */
@Injectable()
export class RateLimits {
  constructor(private readonly database: Database) {}

  create({ name, uses, perSeconds, message, ofIntake }: Rule): RateLimit {
    const counter = this.shared
      ? new SharedCounter(ofIntake ? this.database.intake : this.database, perSeconds * 1000)
      : memoryCounter(perSeconds);
    return {
      async take(key) {
        const counted = await counter.count(`${name}:${key}`);
        if (counted.uses <= uses) return;
        const retryAfterSeconds = Math.max(1, Math.ceil(counted.msLeft / 1000));
        throw new Refusal(429, `${message} Try again in ${retryAfterSeconds} s.`, { retryAfterSeconds });
      },
      forget: (key) => counter.forget(`${name}:${key}`),
    };
  }

  /** Forgets windows that have ended. */
  async purge(): Promise<void> {
    if (this.shared) await SharedCounter.purge(this.database);
  }

  /** Only one process can have an embedded database. */
  private get shared(): boolean {
    return this.database.dialect === 'postgres';
  }
}
