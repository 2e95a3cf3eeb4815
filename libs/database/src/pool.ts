import type { Knex } from '@mikro-orm/libsql';
import { giveWayIfDue } from '@waybill/runtime';
import type { Driver } from './drivers/driver';
import type { Sql } from './sql';

/**
 * A Knex instance's connections, for hand-written statements. The driver runs those, because Knex cannot keep one
 * prepared, and would quote it in its errors.
 */
export class Pool {
  constructor(
    readonly knex: Knex,
    readonly driver: Driver,
    private readonly now?: () => number,
  ) {}

  async withConnection<Result>(work: (connection: unknown) => Promise<Result>): Promise<Result> {
    const client = this.knex.client as Knex.Client;
    const connection: unknown = await client.acquireConnection();
    try {
      // While this one waits, all others wait for the connection, and so the turn ends.
      if (this.driver.blocksEventLoop) await giveWayIfDue();
      return await work(connection);
    } finally {
      client.releaseConnection(connection);
    }
  }

  async run<Row>(connection: unknown, statement: Sql, method: 'run' | 'runPrepared' = 'run'): Promise<Row[]> {
    const { text, parameters } = statement.compile({ dialect: this.driver.dialect, now: this.now?.() });
    return (await this.driver[method](connection, text, parameters)) as Row[];
  }
}
