import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { BATCH_ROWS, Database, inBatches, lockName, lockRows, sql, Upkeep } from '@waybill/database';
import { DAY, IMAGE_BYTES } from '@waybill/domain';
import { MemoryBudget } from '@waybill/runtime';
import { LRUCache } from 'lru-cache';
import { findForm } from '../find-form';
import { noteUpload } from './image-uses';
import { hasImage } from './missing-images';
import { readImage, type IncomingImage } from './read-image';

/** A backup reads a hundred rows at a time. */
const PIECE_BYTES = 96 * 1024;
/** Long enough for the builder's Undo. */
const UNUSED_KEPT_FOR = DAY;
const MOST_UNUSED_PER_FORM = 20;

/** Logos, covers and page backgrounds. Each is stored once, under its hash, for as long as a form needs it. */
@Injectable()
export class FormImages {
  /** Every visitor asks for the same few, and all are given one copy. */
  private readonly contents = new LRUCache<string, Buffer>({
    max: 500,
    maxSize: 4 * IMAGE_BYTES,
    sizeCalculation: ({ length }) => length,
    ignoreFetchAbort: true,
    fetchMethod: (name) => this.load(name),
  });

  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly budget: MemoryBudget,
  ) {}

  /** Gives the name by which a theme shows it. */
  async add(workspaceId: string, formId: string, incoming: IncomingImage): Promise<string> {
    await findForm(this.database, workspaceId, formId);
    const { name, content } = await readImage(incoming);
    const displaced = await this.upkeep.batch(async (tx) => {
      const forms = await tx.query(sql`select id from forms where id = ${formId} ${lockRows('forms')}`);
      if (forms.length === 0) throw Refusal.notFound('form');
      await tx.query(lockName(name));
      await noteUpload(tx, formId, name);
      const added = await tx.query(
        sql`insert into images (name) values (${name}) on conflict do nothing returning 1`,
      );
      for (let start = 0; added.length > 0 && start < content.length; start += PIECE_BYTES) {
        await tx.query(sql`insert into image_pieces (name, position, base64)
          values (${name}, ${start}, ${content.toString('base64', start, start + PIECE_BYTES)})`);
      }
      const others = sql`form_id = ${formId} and unused_since is not null and name <> ${name}`;
      return tx.query<{ name: string }>(sql`delete from form_images where ${others} and name not in (
        select name from form_images where ${others} order by unused_since desc limit ${MOST_UNUSED_PER_FORM - 1})
        returning name`);
    });
    await this.eraseIfUnused(displaced.map((row) => row.name));
    return name;
  }

  async content(name: string): Promise<Buffer> {
    // Asked each time, so that no process goes on serving an image that another has erased.
    const content = (await hasImage(this.database, name)) && (await this.contents.fetch(name));
    if (!content) throw Refusal.notFound('image');
    return content;
  }

  async eraseIfUnused(names: string[]): Promise<void> {
    for (const name of names) {
      await this.upkeep.batch(async (tx) => {
        // An upload of the same image is either seen here, or stores it afresh.
        await tx.query(lockName(name));
        await tx.query(
          sql`delete from images where name = ${name} and not exists (select 1 from form_images where name = ${name})`,
        );
      });
    }
  }

  async sweep(signal: AbortSignal): Promise<void> {
    await this.upkeep.batch((tx) =>
      tx.query(sql`delete from form_images where unused_since < ${Date.now() - UNUSED_KEPT_FOR}`),
    );
    await inBatches(async () => {
      if (signal.aborted) return 0;
      const unused = await this.database.query<{ name: string }>(sql`select name from images
        where not exists (select 1 from form_images where form_images.name = images.name) limit ${BATCH_ROWS}`);
      await this.eraseIfUnused(unused.map(({ name }) => name));
      return unused.length;
    });
  }

  private async load(name: string): Promise<Buffer | undefined> {
    const pieces = await this.budget.requests.during(3 * IMAGE_BYTES, () =>
      this.database.query<{ base64: string }>(
        sql`select base64 from image_pieces where name = ${name} order by position`,
      ),
    );
    if (pieces.length === 0) return undefined;
    return Buffer.concat(pieces.map(({ base64 }) => Buffer.from(base64, 'base64')));
  }
}
