import type { Database } from '../database';
import { POOL_WAIT_MS } from '../drivers/driver';
import type { Queries } from '../queries';
import { sql, verbatim } from '../sql';

interface Checkpoint {
  busy: number;
  log: number;
  checkpointed: number;
}

/** Copies SQLite's log into the database's file. False if a reader, such as a backup, held some of it back. */
export async function checkpoint(queries: Queries): Promise<boolean> {
  const [result] = await queries.query<Checkpoint>(sql`pragma wal_checkpoint(passive)`);
  return result?.log === result?.checkpointed;
}

/** SQLite's log has pages as they were before a deletion. False if a reader kept it from being emptied. */
export async function emptyWriteAheadLog(database: Database): Promise<boolean> {
  // This reads nothing, so the snapshot only keeps the connection from others.
  return database.snapshot(async (connection) => {
    // Waiting for a reader would block the event loop.
    await connection.query(sql`pragma busy_timeout = 0`);
    try {
      const [result] = await connection.query<Checkpoint>(sql`pragma wal_checkpoint(truncate)`);
      return !result?.busy;
    } finally {
      await connection.query(sql`pragma busy_timeout = ${verbatim(String(POOL_WAIT_MS))}`);
    }
  });
}
