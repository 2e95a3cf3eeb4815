import type { EntityManager } from '@mikro-orm/core';
import type { Sql } from './sql';

/** Hand-written SQL alone, which is all that the hot paths offer. */
export interface SqlQueries {
  query<Row = never>(statement: Sql): Promise<Row[]>;
}

/**
 * The database, or one transaction on it. Inside a transaction use only what it hands you: SQLite has one
 * connection, so a query on the database itself would wait for the transaction that waits for it.
 */
export interface Queries extends SqlQueries {
  /** MikroORM, for ordinary reads and writes. */
  readonly em: EntityManager;
}
