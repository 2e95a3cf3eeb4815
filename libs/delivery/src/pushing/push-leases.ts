import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { Database, sql, withLease } from '@waybill/database';

const POLL_MS = 100;
const MOST_POLLS = 600;

/** No lock is held while a provider is called, and yet two pushes at once must not each create a spreadsheet. */
@Injectable()
export class PushLeases {
  constructor(private readonly database: Database) {}

  alone<Result>(slug: string, work: () => Promise<Result>): Promise<Result> {
    let polls = 0;
    const wait = async () => {
      if (polls++ === MOST_POLLS)
        throw new Refusal(409, 'Another push of this form is still at work. Try again.');
      await sleep(POLL_MS);
    };
    return withLease(this.database, { table: sql`push_leases`, keyColumn: sql`slug`, key: slug }, wait, work);
  }
}
