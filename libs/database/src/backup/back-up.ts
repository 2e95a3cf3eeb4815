import { dirname } from 'node:path';
import { StartupError } from '@waybill/settings';
import type { Database } from '../database';
import type { KeySettings } from '../keys/key-files';
import { storedKeyCheck } from '../keys/key-state';
import { vaultBehind } from '../keys/unlock';
import { allowPauses, appliedMigrations } from '../migrate';
import type { Queries } from '../queries';
import { joined, sql, verbatim } from '../sql';
import type { Vault } from '../vault';
import { linesOfFile } from './file-lines';
import type { FileSource } from './files';
import { FORMAT, totalRows, VERSION, type Header, type Progress, type Row } from './format';
import { longQuery } from './long-query';
import { identifier, tablesAfter, type Table } from './tables';
import { outlinesOf, type Outliners } from './without-key';
import { FOR_BASE64, requireFreeName, writeCompressed, type Append } from './write-file';

/** A row can reach 1 MB, so this bounds the memory used. */
const PAGE_ROWS = verbatim('100');

const columnList = ({ columns }: Table) => joined(Object.keys(columns).map(identifier));

async function* postgresPages(tx: Queries, table: Table): AsyncGenerator<Row[]> {
  await tx.query(
    sql`declare page no scroll cursor for select ${columnList(table)} from ${identifier(table.name)}`,
  );
  for (;;) {
    const rows = await tx.query<Row>(sql`fetch ${PAGE_ROWS} from page`);
    if (rows.length === 0) break;
    yield rows;
  }
  await tx.query(sql`close page`);
}

async function* sqlitePages(tx: Queries, table: Table): AsyncGenerator<Row[]> {
  const flags = Object.keys(table.columns).filter((name) => table.columns[name] === 'boolean');
  for (let after: number | undefined = Number.MIN_SAFE_INTEGER; after !== undefined;) {
    const rows: (Row & { rowid: number })[] = await tx.query(sql`
      select rowid as rowid, ${columnList(table)} from ${identifier(table.name)}
      where rowid > ${after} order by rowid limit ${PAGE_ROWS}`);
    after = rows.at(-1)?.rowid;
    yield rows.map(({ rowid, ...row }) => {
      for (const name of flags) if (row[name] !== null) row[name] = Boolean(row[name]);
      return row;
    });
  }
}

async function countRows(tx: Queries, tables: Table[]): Promise<Header['rows']> {
  const counts: Header['rows'] = {};
  for (const { name } of tables) {
    const [counted] = await longQuery<{ total: number }>(
      tx,
      sql`select count(*) as total from ${identifier(name)}`,
    );
    counts[name] = counted?.total ?? 0;
  }
  return counts;
}

interface Options {
  release: string;
  replace?: boolean;
  progress?: Progress;
  files?: FileSource;
  /** They are written if the key in these settings is the database's. */
  outlines?: { settings: KeySettings; of: Outliners };
}

type Written = Header & { hasOutlines: boolean };

/** A backup needs no key, and so may be taken by a user who cannot read the server's. */
function vaultIfReadable(keyCheck: string | null, settings: KeySettings): Vault | undefined {
  try {
    return vaultBehind(keyCheck, settings);
  } catch {
    return undefined;
  }
}

async function writeSnapshot(
  database: Database,
  append: Append,
  { release, progress, files, outlines }: Options,
): Promise<Written> {
  const onPostgres = database.dialect === 'postgres';
  const pagesOf = onPostgres ? postgresPages : sqlitePages;
  return database.snapshot(async (tx) => {
    if (onPostgres) await allowPauses(tx);
    const createdAt = new Date().toISOString();
    const migrations = await appliedMigrations(tx);
    const tables = await tablesAfter(migrations);
    // On PostgreSQL, having read a table also keeps a migration from rewriting it under the snapshot.
    const rows = await countRows(tx, tables);
    const fileCount = (await files?.list(tx, Object.keys(rows))) || undefined;
    const header: Header = {
      format: FORMAT,
      version: fileCount ? VERSION : 1,
      release,
      createdAt,
      migrations,
      keyCheck: await storedKeyCheck(tx),
      rows,
      files: fileCount,
    };

    const vault = outlines && vaultIfReadable(header.keyCheck, outlines.settings);
    const lineOf = (table: Table, row: Row) =>
      JSON.stringify({
        table: table.name,
        row,
        outlines: vault && outlinesOf(table, row, vault, outlines.of),
      });

    async function* lines(): AsyncGenerator<string> {
      yield `${JSON.stringify(header)}\n`;
      const total = totalRows(header);
      let done = 0;
      for (const table of tables) {
        for await (const page of pagesOf(tx, table)) {
          yield page.map((row) => `${lineOf(table, row)}\n`).join('');
          await progress?.('Backing up', (done += page.length), total, 'rows');
        }
      }
    }
    await append(lines());
    return { ...header, hasOutlines: vault !== undefined };
  });
}

async function* linesOfFiles(total: number, { files, progress }: Options): AsyncGenerator<string> {
  let done = 0;
  for await (const each of files?.read() ?? []) {
    yield* linesOfFile(each);
    await progress?.('Backing up', ++done, total, 'files');
  }
}

/** Writes the database as it is at one moment. It blocks no writer, does not migrate, and needs no key. */
export async function backUp(database: Database, file: string, options: Options): Promise<Written> {
  try {
    await requireFreeName(file, options.replace ?? false);
    return await writeCompressed(file, async (append) => {
      const header = await writeSnapshot(database, append, options);
      // Outside the snapshot: files can take hours, for which it would keep the database from clearing up.
      if (header.files) await append(linesOfFiles(header.files, options), FOR_BASE64);
      return header;
    });
  } catch (error) {
    if (error instanceof StartupError) throw error;
    const { code, message, path } = error as NodeJS.ErrnoException;
    const hasNoFolder = code === 'ENOENT' && path?.startsWith(file);
    const cause = hasNoFolder ? `there is no folder ${dirname(file)}` : message.replace(/\.$/, '');
    throw new StartupError(`No backup was written to ${file}: ${cause}.`);
  }
}
