import { Injectable } from '@nestjs/common';
import { among, BATCH_ROWS, Database, sql, Upkeep, type Queries } from '@waybill/database';
import {
  deleteSomeEarlierRevisions,
  eraseDeliveries,
  eraseSomeAttempts,
  lockSendersOf,
} from '@waybill/delivery';
import { FileEraser, markFilesOf, markUploadsTo } from '@waybill/files';
import { untally } from '../insights/tallied-responses';
import { eraseLinksOf } from '../later/link-erasure';
import { purgeLinksOfForm } from '../later/link-purge';
import { batchesOf, lockOfForm } from './batches';

/** Runs in each transaction that deletes some of the responses, just before their rows go. */
export type OnErasing = (tx: Queries, submissionIds: string[]) => Promise<void>;

interface ErasureOptions {
  onErasing?: OnErasing;
  /** Picks those of the locked responses that may go. Each transaction asks again, before it touches them. */
  only?: (tx: Queries, submissionIds: string[]) => Promise<string[]>;
  /** Spares the links that merely went to an address among their answers. */
  onlyTheirOwnLinks?: boolean;
}

export interface Erased {
  responseIds: string[];
  fileCount: number;
  linkCount: number;
}

interface Deleted {
  ids: string[];
  /** Marked, but not yet removed. */
  fileIds: string[];
  linkCount: number;
}

/** Null when their history filled the transaction, so that it takes another. */
async function deleteBatch(
  tx: Queries,
  formId: string,
  batch: string[],
  { onErasing, only, onlyTheirOwnLinks }: ErasureOptions,
): Promise<Deleted | null> {
  await lockSendersOf(tx, formId, batch);
  const locked = (await lockOfForm(tx, formId, batch)).map(({ id }) => id);
  const ids = only ? await only(tx, locked) : locked;
  if (ids.length === 0) return { ids, fileIds: [], linkCount: 0 };
  if ((await eraseSomeAttempts(tx, ids)) || (await deleteSomeEarlierRevisions(tx, ids))) return null;
  await onErasing?.(tx, ids);
  await eraseDeliveries(tx, ids);
  const fileIds = await markFilesOf(tx, ids);
  const links = await eraseLinksOf(tx, formId, ids, { onlyTheirOwn: onlyTheirOwnLinks });
  await untally(tx, formId, ids);
  await tx.query(sql`delete from submissions where id ${among(ids)}`);
  return { ids, fileIds: [...fileIds, ...links.fileIds], linkCount: links.count };
}

/** Deletes responses, with their files, and their answers wherever those are kept. */
@Injectable()
export class Erasure {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly files: FileEraser,
  ) {}

  /** Returns how many of them were the form's. */
  async erase(formId: string, submissionIds: string[], onErasing?: OnErasing): Promise<number> {
    const { responseIds } = await this.deleteInBatches(formId, submissionIds, { onErasing });
    await this.upkeep.wipeErasedRows();
    return responseIds.length;
  }

  async eraseAllOf(formId: string): Promise<void> {
    for (;;) {
      const rows = await this.database.query<{ id: string }>(
        sql`select id from submissions where form_id = ${formId} limit ${BATCH_ROWS}`,
      );
      if (rows.length === 0) break;
      await this.deleteInBatches(
        formId,
        rows.map(({ id }) => id),
      );
    }
    await purgeLinksOfForm(this.upkeep, formId);
    for (;;) {
      const fileIds = await this.upkeep.batch((tx) => markUploadsTo(tx, formId));
      if (fileIds.length === 0) break;
      await this.files.erase(fileIds);
    }
    await this.upkeep.wipeErasedRows();
  }

  /**
   * Call `Upkeep.wipeErasedRows` after the last of these. A response mostly goes in one transaction. Of one with more
   * history than a batch holds, the transcripts and earlier revisions go first.
   */
  async deleteInBatches(
    formId: string,
    submissionIds: string[],
    options: ErasureOptions = {},
  ): Promise<Erased> {
    const erased = { responseIds: [] as string[], fileCount: 0, linkCount: 0 };
    for (const batch of await batchesOf(this.database, formId, submissionIds)) {
      let deleted: Deleted | null = null;
      while (!deleted) deleted = await this.upkeep.batch((tx) => deleteBatch(tx, formId, batch, options));
      erased.responseIds.push(...deleted.ids);
      erased.fileCount += deleted.fileIds.length;
      erased.linkCount += deleted.linkCount;
      await this.files.erase(deleted.fileIds);
    }
    return erased;
  }
}
