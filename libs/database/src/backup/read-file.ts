import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { StartupError } from '@waybill/settings';
import split from 'split2';
import { refuseNewer } from '../migrate';
import { fileLineSchema, filesFrom, type FileLine } from './file-lines';
import type { FileInBackup } from './files';
import { entrySchema, headerSchema, rowSchema, stampSchema, VERSION, type Header, type Row } from './format';
import type { Table } from './tables';
import type { Outlines } from './without-key';

const CHUNK_BYTES = 256 * 1024;
/** Far beyond any row, since a request is at most 1 MB. */
const LONGEST_LINE = 32 * 1024 * 1024;
const BATCH = { rows: 1000, characters: 2 * 1024 * 1024 };

const damaged = (file: string, why: string) =>
  new StartupError(`${file} is cut short or damaged (${why}). Nothing was changed.`);

const notABackup = (file: string) =>
  new StartupError(`${file} is not a Waybill backup, which is a gzip file that "waybill backup" wrote.`);

/** gzip checks its length and checksum at the very end, so trust nothing until the lines have run out. */
async function* linesOf(file: string): AsyncGenerator<string> {
  const lines = pipeline(
    createReadStream(file),
    createGunzip({ chunkSize: CHUNK_BYTES }),
    split({ maxLength: LONGEST_LINE }),
    // An error ends the iteration below too.
    () => undefined,
  );
  try {
    yield* lines as AsyncIterable<string>;
  } catch (error) {
    const { syscall, code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') throw new StartupError(`There is no file ${file}.`);
    if (syscall) throw new StartupError(`Cannot read ${file}: ${message}.`);
    throw message === 'incorrect header check' ? notABackup(file) : damaged(file, message);
  }
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** The first line, whichever release wrote it. */
export async function readStamp(file: string): Promise<{ version: number }> {
  for await (const line of linesOf(file)) {
    const stamp = stampSchema.safeParse(parseJson(line)).data;
    if (stamp) return stamp;
    break;
  }
  throw notABackup(file);
}

export async function readHeader(file: string): Promise<Header> {
  const stamp = await readStamp(file);
  if (stamp.version > VERSION) {
    throw new StartupError(
      `This backup is from a newer Waybill (its format is version ${stamp.version}). Upgrade Waybill.`,
    );
  }
  const header = headerSchema.safeParse(stamp).data;
  if (!header) throw damaged(file, 'line 1 is not a header');
  refuseNewer(header.migrations, 'backup');
  return header;
}

export interface Batch {
  table: Table;
  rows: Row[];
  /** In the order of the rows. */
  outlines: (Outlines | undefined)[];
}

/** One pass over a backup: first `rows`, then `files`. Both end only if the whole of it is sound. */
export class BackupReader {
  private readonly lines: AsyncGenerator<string>;
  private lineNumber = 0;
  /** The line that ended the rows. */
  private firstOfFiles?: FileLine;

  constructor(
    private readonly file: string,
    private readonly header: Header,
  ) {
    this.lines = linesOf(file);
  }

  /** In batches of bounded size, each of one table. */
  async *rows(tables: Table[]): AsyncGenerator<Batch> {
    const readers = new Map(
      tables.map((table) => [table.name, { table, schema: rowSchema(table), seen: 0 }]),
    );
    let batch: (Batch & { characters: number }) | undefined;

    for (let line; (line = await this.nextLine());) {
      const parsed = parseJson(line);
      const entry = entrySchema.safeParse(parsed).data;
      if (!entry && this.header.files && (this.firstOfFiles = fileLineSchema.safeParse(parsed).data)) break;
      const reader = entry && readers.get(entry.table);
      const row = reader?.schema.safeParse(entry?.row).data;
      if (!reader || !row) throw damaged(this.file, `line ${this.lineNumber} is not a row`);
      reader.seen++;

      if (
        batch?.table !== reader.table ||
        batch.rows.length >= BATCH.rows ||
        batch.characters >= BATCH.characters
      ) {
        if (batch) yield batch;
        batch = { table: reader.table, rows: [], outlines: [], characters: 0 };
      }
      batch.rows.push(row);
      batch.outlines.push(entry?.outlines);
      batch.characters += line.length;
    }
    if (batch) yield batch;

    for (const [name, { seen }] of readers)
      this.requireCount(seen, this.header.rows[name], `rows of ${name}`);
  }

  async *files(): AsyncGenerator<FileInBackup> {
    let seen = 0;
    const each = filesFrom(
      () => this.nextFileLine(),
      (why) => damaged(this.file, why),
    );
    for await (const file of each) {
      seen++;
      yield file;
    }
    this.requireCount(seen, this.header.files ?? 0, 'files');
  }

  async close(): Promise<void> {
    await this.lines.return(undefined);
  }

  private requireCount(seen: number, stated: number | undefined, what: string): void {
    if (seen !== stated) throw damaged(this.file, `it has ${seen} ${what}, and should have ${stated}`);
  }

  private async nextLine(): Promise<string | undefined> {
    for (let next; !(next = await this.lines.next()).done;)
      if (++this.lineNumber > 1 && next.value.trim() !== '') return next.value;
    return undefined;
  }

  private async nextFileLine(): Promise<FileLine | undefined> {
    const first = this.firstOfFiles;
    this.firstOfFiles = undefined;
    if (first) return first;
    const line = await this.nextLine();
    if (!line) return undefined;
    const parsed = fileLineSchema.safeParse(parseJson(line)).data;
    if (!parsed) throw damaged(this.file, `line ${this.lineNumber} is not part of a file`);
    return parsed;
  }
}
