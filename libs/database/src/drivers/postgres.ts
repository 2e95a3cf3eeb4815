import { defineConfig, knex, type Knex, type TransactionEventArgs } from '@mikro-orm/postgresql';
import pg from 'pg';
import { READ_ONLY } from '../errors';
import type { Parameter } from '../sql';
import { storable } from '../values';
import { POOL_WAIT_MS, type Driver } from './driver';
import {
  discardIfUseless,
  limitStatements,
  limitWait,
  STATEMENT_WAIT_MS,
  type PooledConnection,
} from './postgres-limits';
import { addressOf, withRemedy } from './postgres-url';
import { SilenceWatch } from './silence-watch';

type Connection = PooledConnection & {
  /** The process id that the other end gave when it was opened. */
  processID?: number;
  isPooled?: boolean;
  plannedAt?: number;
};

/** A plan made for a tiny table reads all of it, and a burst outgrows that long before statistics are gathered. */
const REPLAN_AFTER_MS = 2000;

/**
 * A process frozen inside a transaction must not hold its locks for longer than a lease. Each transaction says so
 * itself, because a pooler refuses the setting at the start of a connection, and would pass a lasting one on to others.
 */
const LIMIT_PAUSES = 'set local idle_in_transaction_session_timeout = 10000';
const AS_SNAPSHOT = 'set transaction isolation level repeatable read read only';

/** Intake has three batches under way at most: forms, rate limits and submissions. */
const INTAKE_CONNECTIONS = 3;
const OTHER_CONNECTIONS = 7;

// Times and counts are bigint, and all far below 2^53.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.NUMERIC, Number);

async function run(
  connection: Connection,
  text: string,
  parameters: Parameter[],
  name?: string,
): Promise<unknown[]> {
  const values = parameters.map((value) => (Array.isArray(value) ? value.map(storable) : storable(value)));
  const query = { name, text, values, query_timeout: STATEMENT_WAIT_MS };
  try {
    return (await connection.query<object>(query)).rows;
  } catch (error) {
    discardIfUseless(connection, error);
    throw error;
  }
}

const statementNames = new Map<string, string>();

async function runPrepared(
  connection: Connection,
  text: string,
  parameters: Parameter[],
): Promise<unknown[]> {
  // Behind a pooler, the next statement may reach a server process that has not prepared it.
  if (connection.isPooled) return run(connection, text, parameters);
  if (performance.now() - (connection.plannedAt ?? 0) > REPLAN_AFTER_MS) {
    connection.plannedAt = performance.now();
    await run(connection, 'discard plans', []);
  }
  if (!statementNames.has(text)) statementNames.set(text, `waybill_${statementNames.size}`);
  return run(connection, text, parameters, statementNames.get(text));
}

interface Server {
  /** It differs from the URL's when that names a pooler's pool. */
  database: string;
  isPooled: boolean;
  isReadOnly: boolean;
}

async function describeServer(connection: Connection): Promise<Server> {
  // A pooler makes up the process id that it gives.
  const [server] = await run(
    connection,
    `select current_database() as database, pg_backend_pid() <> $1::bigint as "isPooled",
      current_setting('transaction_read_only') = 'on' as "isReadOnly"`,
    [connection.processID ?? 0],
  );
  return server as Server;
}

async function describeServerAt(config: pg.ClientConfig): Promise<Server> {
  const client = new pg.Client(config).on('error', () => undefined);
  try {
    await client.connect();
    return await describeServer(client);
  } catch (error) {
    throw withRemedy(error as Error);
  } finally {
    await client.end();
  }
}

/** During a failover the address may lead to a standby. A connection to that would stay read-only for good. */
async function inspectNewConnection(connection: Connection, mustWrite: boolean): Promise<void> {
  const server = await describeServer(connection);
  connection.isPooled = server.isPooled;
  if (!mustWrite || !server.isReadOnly) return;
  void connection.end();
  throw Object.assign(new Error('The database is read-only.'), { code: READ_ONLY });
}

/** For the transactions that MikroORM begins by itself. */
const pauseLimiter = {
  async afterTransactionStart({ transaction }: TransactionEventArgs): Promise<void> {
    await (transaction as Knex.Transaction).raw(LIMIT_PAUSES);
  },
};

export async function postgresDriver(url: string): Promise<Driver<Connection>> {
  const silence = new SilenceWatch();
  const config = () => ({
    ...addressOf(url),
    application_name: 'waybill',
    connectionTimeoutMillis: POOL_WAIT_MS,
    keepAlive: true,
    stream: silence.newSocket,
  });
  const server = await describeServerAt(config());
  const connections = new Set<Connection>();
  let serving = false;
  const poolOf = (max: number) => ({
    acquireConnectionTimeout: POOL_WAIT_MS,
    log: { warn: () => undefined },
    connection: config(),
    pool: {
      min: 0,
      max,
      afterCreate(connection: Connection, done: (error: unknown) => void) {
        connections.add(connection.once('end', () => connections.delete(connection)));
        // A backup may well be taken from a standby.
        inspectNewConnection(connection, serving).then(() => done(null), done);
      },
    },
  });
  return {
    dialect: 'postgres',
    isPooled: server.isPooled,
    options: defineConfig({
      // MikroORM tries to create a database that it does not find by this name.
      dbName: server.database,
      subscribers: [pauseLimiter],
      driverOptions: poolOf(OTHER_CONNECTIONS),
    }),
    createIntakePool: () => knex({ client: 'pg', ...poolOf(INTAKE_CONNECTIONS) }),
    async begin(connection) {
      await run(connection, `begin; ${LIMIT_PAUSES}`, []);
    },
    async afterKnexBegin(connection, mode) {
      await run(connection, mode === 'snapshot' ? `${AS_SNAPSHOT}; ${LIMIT_PAUSES}` : LIMIT_PAUSES, []);
    },
    run,
    runPrepared,
    limitWait,
    watch(signal, ormKnex) {
      serving = true;
      // Not before, as a migration or a backup may take longer.
      limitStatements(ormKnex, connections);
      void silence.watch(config(), signal);
    },
    async rollBack(connection) {
      if (!connection.__knex__disposed) await run(connection, 'rollback', []);
    },
  };
}
