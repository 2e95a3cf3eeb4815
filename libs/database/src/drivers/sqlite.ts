import { defineConfig } from '@mikro-orm/libsql';
import type LibSql from 'libsql';
import { LRUCache } from 'lru-cache';
import { isBusy } from '../errors';
import type { Parameter } from '../sql';
import { storable } from '../values';
import { POOL_WAIT_MS, type Driver } from './driver';

type Connection = LibSql.Database;

/** Tells when the statement fails because another process holds the write lock. */
function watchForBusy(statement: LibSql.Statement, onBusy: () => void): LibSql.Statement {
  const watched =
    <Result>(method: (parameters: unknown[]) => Result) =>
    (parameters: unknown[]): Result => {
      try {
        return method(parameters);
      } catch (error) {
        if (isBusy(error)) onBusy();
        throw error;
      }
    };
  return Object.assign(statement, {
    all: watched(statement.all.bind(statement)),
    run: watched(statement.run.bind(statement)),
  });
}

function prepareConnection(connection: Connection): void {
  connection.exec(`
    pragma busy_timeout = ${POOL_WAIT_MS};
    pragma journal_mode = wal;
    pragma synchronous = full;
    pragma foreign_keys = on;
    pragma secure_delete = on;
    pragma journal_size_limit = 67108864;`);

  // libSQL cannot close a statement that found the database busy, and until then its connection commits nothing.
  let isStuck = false;

  // A statement's native memory is freed only by a late garbage collection, so each text is prepared once.
  const prepare = connection.prepare.bind(connection);
  const statements = new LRUCache<string, LibSql.Statement>({
    max: 300,
    memoMethod: (text) => watchForBusy(prepare(text), () => (isStuck = true)),
  });
  connection.prepare = ((text: string) => statements.memo(text)) as Connection['prepare'];

  // MikroORM reopens a libSQL connection older than 10 s, which here only a stuck one needs.
  Object.defineProperty(connection, '__created', { get: () => (isStuck ? 0 : Date.now()) });
}

/** libSQL binds every number as a real and cannot bind a boolean. */
function bindable(parameter: Parameter): unknown {
  if (typeof parameter === 'boolean') return BigInt(parameter);
  return typeof parameter === 'number' && Number.isInteger(parameter)
    ? BigInt(parameter)
    : storable(parameter ?? null);
}

function run(connection: Connection, text: string, parameters: Parameter[]): unknown[] {
  return connection.prepare(text).all(parameters.map(bindable));
}

/** A transaction that asked for the write lock only after reading would fail if another process had written since. */
function begin(connection: Connection): void {
  connection.exec('begin immediate');
}

export function sqliteDriver(file: string): Driver<Connection> {
  return {
    dialect: 'sqlite',
    blocksEventLoop: true,
    begin,
    afterKnexBegin(connection, mode) {
      if (mode === 'snapshot') return;
      // Knex cannot ask for the lock. Its transaction is still empty, so this one takes its place.
      connection.exec('commit');
      begin(connection);
    },
    options: defineConfig({
      dbName: file,
      driverOptions: { acquireConnectionTimeout: 3 * POOL_WAIT_MS },
      pool: {
        min: 1,
        max: 1,
        afterCreate(connection: Connection, done: (error: unknown) => void) {
          try {
            prepareConnection(connection);
            done(null);
          } catch (error) {
            done(error);
          }
        },
      },
    }),
    run,
    runPrepared: run,
    limitWait: (_connection, reply) => reply,
    rollBack(connection) {
      // A full disk rolls back by itself.
      if (connection.inTransaction) connection.exec('rollback');
    },
  };
}
