import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import LibSql from 'libsql';
import pg from 'pg';

interface Place {
  databaseUrl?: string;
  dataDir: string;
}

/** One statement on a product's database, from outside it: to look at rows, or to age them. */
export async function runSql(where: Place, text: string): Promise<unknown[]> {
  return (await runEach(where, [text])).flat();
}

/** Several that are safe to repeat, on one connection. Gives the rows of each. */
export async function runEach(where: Place, texts: string[]): Promise<unknown[][]> {
  if (where.databaseUrl) {
    const client = new pg.Client(where.databaseUrl);
    client.setTypeParser(pg.types.builtins.INT8, Number);
    await client.connect();
    try {
      const results: unknown[][] = [];
      for (const text of texts) results.push((await client.query<object>(text)).rows);
      return results;
    } finally {
      await client.end();
    }
  }
  // SQLite's own wait would block this process, in which the product may be running and holding the lock.
  for (const giveUpAt = Date.now() + 30_000; ; await sleep(5)) {
    const file = new LibSql(join(where.dataDir, 'waybill.db'));
    try {
      file.exec('pragma busy_timeout = 0; pragma foreign_keys = on');
      return texts.map((text) => file.prepare(text).all());
    } catch (error) {
      if (!/^SQLITE_BUSY/.test(String((error as { code?: string }).code)) || Date.now() > giveUpAt)
        throw error;
    } finally {
      file.close();
    }
  }
}
