import { identifier } from '../backup/tables';
import type { Database } from '../database';
import type { Queries } from '../queries';
import { sql } from '../sql';

/** They hold only ids, and every response passes through them, which would keep the scrubber going for good. */
const UNWATCHED = ['tally_marks', 'search_marks'];

/**
 * Every other table gets a trigger, so that neither a new table nor a new statement can be forgotten. FTS5's own tables
 * are of another type, so its merges go unseen.
 */
async function watchDeletions(tx: Queries): Promise<void> {
  await tx.query(sql`create temp table deletions as select true as seen`);
  const tables = await tx.query<{ name: string }>(
    sql`select name from pragma_table_list
      where schema = 'main' and type = 'table' and name not glob 'sqlite_*'
        and name not in (select value from json_each(${JSON.stringify(UNWATCHED)}))`,
  );
  for (const { name } of tables) {
    await tx.query(sql`create temp trigger ${identifier(`${name}_deleted`)} after delete on ${identifier(name)}
      begin update deletions set seen = true where not seen; end`);
  }
}

/**
 * Whether SQLite has deleted any row since the last call. The first call on a connection says yes, because an earlier
 * process may have stopped before it had cleaned up.
 */
export function takeDeletions(database: Database): Promise<boolean> {
  // Only temporary tables are written, which needs no lock on the file.
  return database.snapshot(async (tx) => {
    const watching = await tx.query(sql`select 1 from sqlite_temp_schema where name = 'deletions'`);
    if (watching.length === 0) await watchDeletions(tx);
    return (await tx.query(sql`update deletions set seen = false where seen returning 1`)).length > 0;
  });
}
