import { MemoryBudget } from '@waybill/runtime';
import { longQuery } from '../backup/long-query';
import { identifier } from '../backup/tables';
import type { Database } from '../database';
import { Scrubber } from '../scrub/scrubber';
import { emptyWriteAheadLog } from '../scrub/write-ahead-log';
import { sql } from '../sql';
import { Upkeep } from '../upkeep';
import { sealedColumns } from './sealed-columns';

/** Removes what the old key could decrypt from the database's files. False if a reader, such as a backup, held it back. */
export async function wipeOldValues(database: Database): Promise<boolean> {
  if (database.dialect === 'sqlite') {
    // With no other writer, one pass finds everything.
    await new Scrubber(database, new Upkeep(database, new MemoryBudget())).carryOn();
    return emptyWriteAheadLog(database);
  }
  // A plain vacuum would leave the bytes in free space, and the planner keeps samples of each column.
  for (const name of new Set((await sealedColumns()).map(({ table }) => table.name)))
    await longQuery(database, sql`vacuum (full, analyze) ${identifier(name)}`);
  return true;
}
