import { Injectable } from '@nestjs/common';
import { among, BATCH_ROWS, Database, sql, Upkeep, type Queries } from '@waybill/database';
import { deleteSomeEarlierRevisions, eraseDeliveries, eraseSomeAttempts } from '@waybill/delivery';
import { FileEraser, markFilesOf, markUploadsTo } from '@waybill/files';
import { untally } from '../insights/tallied-responses';
import { eraseLinksOf } from '../later/link-erasure';
import { purgeLinksOfForm } from '../later/link-purge';
import { batchesOf, lockOfForm } from './batches';

/** Runs in each transaction that deletes some of the responses, just before their rows go. */
export type OnErasing = (tx: Queries, submissionIds: string[]) => Promise<void>;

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
    const count = await this.deleteInBatches(formId, submissionIds, onErasing);
    await this.upkeep.wipeErasedRows();
    return count;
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
   * A response mostly goes in one transaction. Of one with more history than a batch holds, the transcripts and
   * earlier revisions go first.
   */
  private async deleteInBatches(
    formId: string,
    submissionIds: string[],
    onErasing?: OnErasing,
  ): Promise<number> {
    let count = 0;
    for (const batch of await batchesOf(this.database, formId, submissionIds)) {
      let erased = 0;
      let fileIds: string[] = [];
      await this.upkeep.repeat(async (tx) => {
        const ids = (await lockOfForm(tx, formId, batch)).map(({ id }) => id);
        if ((await eraseSomeAttempts(tx, ids)) || (await deleteSomeEarlierRevisions(tx, ids))) return true;
        if (ids.length > 0) await onErasing?.(tx, ids);
        await eraseDeliveries(tx, ids);
        fileIds = [...(await markFilesOf(tx, ids)), ...(await eraseLinksOf(tx, formId, ids))];
        await untally(tx, formId, ids);
        await tx.query(sql`delete from submissions where id ${among(ids)}`);
        erased = ids.length;
        return false;
      });
      count += erased;
      await this.files.erase(fileIds);
    }
    return count;
  }
}
