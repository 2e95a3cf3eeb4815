import type { Pool } from './pool';
import type { SqlQueries } from './queries';
import { retryLostRaces } from './retry-lost-races';
import type { Sql } from './sql';

/**
 * Runs the statements that every submission causes, on a bare connection and so without entities. Each statement's
 * text is kept prepared, so it must not vary with the input.
 */
export class HotPath implements SqlQueries {
  constructor(private readonly pool: Pool) {}

  query<Row = never>(statement: Sql): Promise<Row[]> {
    return this.pool.withConnection((connection) => this.pool.run<Row>(connection, statement, 'runPrepared'));
  }

  /** `work` may run again after a deadlock, so it must change nothing outside the database. */
  transaction<Result>(work: (tx: SqlQueries) => Promise<Result>): Promise<Result> {
    const { pool } = this;
    const { driver } = pool;
    return retryLostRaces(() =>
      pool.withConnection(async (connection) => {
        await driver.begin(connection);
        try {
          const result = await work({ query: (statement) => pool.run(connection, statement, 'runPrepared') });
          await driver.run(connection, 'commit', []);
          return result;
        } catch (error) {
          await driver.rollBack(connection);
          throw error;
        }
      }),
    );
  }
}
