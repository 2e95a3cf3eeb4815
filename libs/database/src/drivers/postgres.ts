import { defineConfig } from '@mikro-orm/postgresql';
import pg from 'pg';
import { isConnectionLost, isReadOnly, READ_ONLY } from '../errors';
import type { Parameter } from '../sql';
import { storable } from '../values';
import { POOL_WAIT_MS, type Driver } from './driver';
import { SilenceWatch } from './silence-watch';

/** Knex drops a connection from its pool once this mark is set. */
type Connection = pg.Client & { __knex__disposed?: unknown; plannedAt?: number };

/** For one connection that dies alone. `SilenceWatch` notices a silent server much sooner. */
const STATEMENT_WAIT_MS = 30_000;
/** A plan made for a tiny table reads all of it, and a burst outgrows that long before statistics are gathered. */
const REPLAN_AFTER_MS = 2000;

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
    if (isConnectionLost(error) || isReadOnly(error)) {
      connection.__knex__disposed = error;
      void connection.end();
    }
    throw error;
  }
}

const statementNames = new Map<string, string>();

async function runPrepared(
  connection: Connection,
  text: string,
  parameters: Parameter[],
): Promise<unknown[]> {
  if (performance.now() - (connection.plannedAt ?? 0) > REPLAN_AFTER_MS) {
    connection.plannedAt = performance.now();
    await run(connection, 'discard plans', []);
  }
  if (!statementNames.has(text)) statementNames.set(text, `waybill_${statementNames.size}`);
  return run(connection, text, parameters, statementNames.get(text));
}

/** During a failover the address may lead to a standby. A connection to that would stay read-only for good. */
async function requireWritable(connection: Connection): Promise<void> {
  const [mode] = (await run(connection, 'show transaction_read_only', [])) as Record<string, string>[];
  if (mode?.transaction_read_only === 'off') return;
  void connection.end();
  throw Object.assign(new Error('The database is read-only.'), { code: READ_ONLY });
}

export function postgresDriver(url: string): Driver<Connection> {
  const silence = new SilenceWatch();
  const config = {
    connectionString: url,
    application_name: 'waybill',
    connectionTimeoutMillis: POOL_WAIT_MS,
    keepAlive: true,
    stream: silence.newSocket,
    // A process frozen inside a transaction must not hold its locks for longer than a lease.
    idle_in_transaction_session_timeout: 10_000,
  };
  let serving = false;
  const poolOf = (max: number) =>
    defineConfig({
      dbName: new pg.Client(url).database,
      pool: {
        min: 0,
        max,
        afterCreate(connection: Connection, done: (error: unknown) => void) {
          // A backup may well be taken from a standby.
          if (serving) requireWritable(connection).then(() => done(null), done);
          else done(null);
        },
      },
      driverOptions: {
        acquireConnectionTimeout: POOL_WAIT_MS,
        log: { warn: () => undefined },
        connection: { ...config },
      },
    });
  return {
    dialect: 'postgres',
    begin: { write: 'begin', snapshot: 'begin isolation level repeatable read read only' },
    options: poolOf(OTHER_CONNECTIONS),
    intakeOptions: poolOf(INTAKE_CONNECTIONS),
    run,
    runPrepared,
    watch(signal) {
      serving = true;
      void silence.watch(config, signal);
    },
    async rollBack(connection) {
      if (!connection.__knex__disposed) await run(connection, 'rollback', []);
    },
  };
}
