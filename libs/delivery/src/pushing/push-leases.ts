import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { Database, newId, NOW, sql, type Sql } from '@waybill/database';
import { SECOND } from '@waybill/domain';

const LEASE_MS = 15 * SECOND;
const POLL_MS = 100;
const MOST_POLLS = 600;

/** No lock is held while a provider is called, and yet two pushes at once must not each create a spreadsheet. */
@Injectable()
export class PushLeases {
  constructor(private readonly database: Database) {}

  async alone<Result>(slug: string, work: () => Promise<Result>): Promise<Result> {
    const token = newId();
    for (let polls = 0; !(await this.take(slug, token)); polls++) {
      if (polls === MOST_POLLS)
        throw new Refusal(409, 'Another push of this form is still at work. Try again.');
      await sleep(POLL_MS);
    }
    const ours = sql`slug = ${slug} and token = ${token}`;
    // A lease that is neither renewed nor given back runs out.
    const tryTo = (statement: Sql) => this.database.query(statement).catch(() => undefined);
    const renewal = sql`update push_leases set lease_until = ${NOW} + ${LEASE_MS} where ${ours}`;
    const renewing = setInterval(() => void tryTo(renewal), LEASE_MS / 5);
    try {
      return await work();
    } finally {
      clearInterval(renewing);
      await tryTo(sql`delete from push_leases where ${ours}`);
    }
  }

  private async take(slug: string, token: string): Promise<boolean> {
    // One that ends too far ahead was given out before the clock went back.
    const taken = await this.database.query(sql`
      insert into push_leases as kept (slug, token, lease_until) values (${slug}, ${token}, ${NOW} + ${LEASE_MS})
      on conflict (slug) do update set token = excluded.token, lease_until = excluded.lease_until
      where kept.lease_until <= ${NOW} or kept.lease_until > excluded.lease_until + ${LEASE_MS} returning 1`);
    return taken.length > 0;
  }
}
