import type { Knex } from '@mikro-orm/postgresql';
import type pg from 'pg';
import { isConnectionLost, isReadOnly } from '../errors';

/** For one connection that dies alone. `SilenceWatch` notices a silent server much sooner. */
export const STATEMENT_WAIT_MS = 30_000;

export type PooledConnection = pg.Client & {
  __knexUid?: string;
  /** Knex drops a connection from its pool once this mark is set. */
  __knex__disposed?: unknown;
};

/** What Knex's events say of a statement. Its own `begin` and `commit` have no id, and no event for their reply. */
interface KnexStatement {
  __knexUid: string;
  __knexQueryUid?: string;
}

/** Keeps the connection out of the pool, and fails whatever waits on it. */
function discard(connection: PooledConnection): void {
  connection.__knex__disposed = true;
  void connection.end();
}

export function discardIfUseless(connection: PooledConnection, error: unknown): void {
  if (isConnectionLost(error) || isReadOnly(error)) discard(connection);
}

export async function limitWait<Result>(
  connection: PooledConnection,
  reply: Promise<Result>,
): Promise<Result> {
  const timer = setTimeout(() => discard(connection), STATEMENT_WAIT_MS);
  try {
    return await reply;
  } finally {
    clearTimeout(timer);
  }
}

/** Gives the entity manager's statements the limit that hand-written ones have. */
export function limitStatements(knex: Knex, connections: Set<PooledConnection>): void {
  const running = new Map<string | undefined, { connection: PooledConnection; timer: NodeJS.Timeout }>();
  const finish = ({ __knexQueryUid: id }: KnexStatement, error?: unknown) => {
    const statement = running.get(id);
    if (!statement) return;
    running.delete(id);
    clearTimeout(statement.timer);
    discardIfUseless(statement.connection, error);
  };
  knex.on('query', ({ __knexUid, __knexQueryUid: id }: KnexStatement) => {
    const connection = [...connections].find((each) => each.__knexUid === __knexUid);
    if (id && connection)
      running.set(id, { connection, timer: setTimeout(() => discard(connection), STATEMENT_WAIT_MS) });
  });
  knex.on('query-response', (_rows: unknown, statement: KnexStatement) => finish(statement));
  knex.on('query-error', (error: unknown, statement: KnexStatement) => finish(statement, error));
}
