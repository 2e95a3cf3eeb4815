import type { Options } from '@mikro-orm/core';
import type { Knex } from '@mikro-orm/libsql';
import type { DialectName, Parameter } from '../sql';

export const POOL_WAIT_MS = 5000;

export type TransactionMode = 'write' | 'snapshot';

/** One of the two databases: how MikroORM opens it, and how to run a statement on a pooled connection. */
export interface Driver<Connection = unknown> {
  dialect: DialectName;
  /** Its statements run on this process's own thread. */
  blocksEventLoop?: boolean;
  /** A pooler such as PgBouncer stands between, and keeps connections of its own to the server. */
  isPooled?: boolean;
  options: Options;
  /** A second pool, where there can be one. It connects when it is first used. */
  createIntakePool?(): Knex;
  /** Begins a transaction that writes, on a bare connection. */
  begin(connection: Connection): void | Promise<void>;
  /** Knex has sent a plain `begin`. This makes the transaction the one that is wanted. */
  afterKnexBegin(connection: Connection, mode: TransactionMode): void | Promise<void>;
  run(connection: Connection, text: string, parameters: Parameter[]): unknown[] | Promise<unknown[]>;
  /** The same, for a statement that runs so often that planning it each time would cost more than running it. */
  runPrepared(connection: Connection, text: string, parameters: Parameter[]): unknown[] | Promise<unknown[]>;
  /** Gives a statement that Knex has sent the time limit that `run` has. */
  limitWait<Result>(connection: Connection, reply: Promise<Result>): Promise<Result>;
  /** Ends the transaction, unless the database has done so itself. */
  rollBack(connection: Connection): void | Promise<void>;
  /** Notices a server or a connection that has fallen silent or cannot write, until the signal aborts. */
  watch?(signal: AbortSignal, ormKnex: Knex): void;
}
