import { SECOND } from '@waybill/domain';
import type { Database } from './database';
import { NOW } from './dialect';
import { sql, type Sql } from './sql';
import { newId } from './values';

const LEASE_MS = 15 * SECOND;

/** A row of a table that also has the columns `token` and `lease_until`. */
export interface Lease {
  table: Sql;
  keyColumn: Sql;
  key: string;
}

async function take(database: Database, { table, keyColumn, key }: Lease, token: string): Promise<boolean> {
  // Someone else's lease is cut to its proper length, which matters once the clock has gone back.
  const hasRunOut = sql`kept.lease_until <= ${NOW}`;
  const [held] = await database.query<{ token: string }>(sql`
    insert into ${table} as kept (${keyColumn}, token, lease_until) values (${key}, ${token}, ${NOW} + ${LEASE_MS})
    on conflict (${keyColumn}) do update set
      token = case when ${hasRunOut} then excluded.token else kept.token end, lease_until = excluded.lease_until
    where ${hasRunOut} or kept.lease_until > excluded.lease_until + ${SECOND} returning token`);
  return held?.token === token;
}

/** Does work that no other process may do at once, without holding a connection. `wait` throws to give up. */
export async function withLease<Result>(
  database: Database,
  lease: Lease,
  wait: () => Promise<void>,
  work: () => Promise<Result>,
): Promise<Result> {
  const token = newId();
  while (!(await take(database, lease, token))) await wait();
  const ours = sql`${lease.keyColumn} = ${lease.key} and token = ${token}`;
  // A lease that is neither renewed nor given back runs out.
  const tryTo = (statement: Sql) => database.query(statement).catch(() => undefined);
  const renewal = sql`update ${lease.table} set lease_until = ${NOW} + ${LEASE_MS} where ${ours}`;
  const renewing = setInterval(() => void tryTo(renewal), LEASE_MS / 5);
  try {
    return await work();
  } finally {
    clearInterval(renewing);
    await tryTo(sql`delete from ${lease.table} where ${ours}`);
  }
}
