import type { EntityManager } from '@mikro-orm/core';
import type { Knex } from '@mikro-orm/libsql';
import type { TransactionMode } from './drivers/driver';
import type { Pool } from './pool';
import type { Queries } from './queries';

/** When its `begin` fails, Knex may still hand the transaction over, already completed. */
async function begin(knex: Knex, connection: unknown): Promise<Knex.Transaction> {
  const transaction = await knex.transaction({ connection });
  if (transaction.isCompleted()) await transaction.executionPromise;
  return transaction;
}

/** Only `executionPromise` tells of a `commit` or `rollback` that failed. */
async function end(transaction: Knex.Transaction, how: 'commit' | 'rollback'): Promise<void> {
  await Promise.all([transaction[how](), transaction.executionPromise]);
}

/**
 * Runs `work` in a Knex transaction, which the entity manager joins. The connection is taken from the pool first,
 * so that hand-written statements can run on it too. Changed entities are flushed before the commit.
 */
export function runTransaction<Result>(
  pool: Pool,
  em: EntityManager,
  mode: TransactionMode,
  work: (tx: Queries) => Promise<Result>,
): Promise<Result> {
  const { knex, driver } = pool;
  return pool.withConnection(async (connection) => {
    const transaction = await driver.limitWait(connection, begin(knex, connection));
    try {
      await driver.afterKnexBegin(connection, mode);
      em.setTransactionContext(transaction);
      let usesEntities = false;
      const result = await work({
        get em() {
          usesEntities = true;
          return em;
        },
        query: (statement) => pool.run(connection, statement),
      });
      // A flush turns on an AsyncLocalStorage, which on Node 20 slows every later promise in the process.
      if (usesEntities) await em.flush();
      await driver.limitWait(connection, end(transaction, 'commit'));
      return result;
    } catch (error) {
      // Knex does not roll back after a failed commit, and gives up on a slow rollback.
      await end(transaction, 'rollback').catch(() => driver.rollBack(connection));
      throw error;
    }
  });
}
