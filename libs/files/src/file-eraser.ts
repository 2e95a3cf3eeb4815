import { Injectable } from '@nestjs/common';
import { among, BATCH_ROWS, Database, NOW, sql, type Sql, type SqlQueries } from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import { log } from '@waybill/settings';
import { FileStore } from './stores';
import { addToUsage } from './usage';

const AT_ONCE = 16;
/** Until the sweep takes over from a process that has marked files and not erased them. */
const GRACE = MINUTE;

/** From this moment nobody can read or claim them, and their rows say nothing about a person. */
async function mark(queries: SqlQueries, where: Sql): Promise<string[]> {
  const marked = await queries.query<{ id: string }>(sql`
    update files set state = 'erasing', name = '', sha256 = null, submission_id = null, uploader = null,
      expires_at = ${NOW} + ${GRACE}
    where ${where} returning id`);
  return marked.map(({ id }) => id);
}

/** Call in the transaction that deletes these submissions, and give the result to `FileEraser.erase` after it. */
export function markFilesOf(tx: SqlQueries, submissionIds: string[]): Promise<string[]> {
  return mark(tx, sql`submission_id ${among(submissionIds)}`);
}

/** Those of a form's uploads that no submission has claimed. */
export function markUnclaimed(tx: SqlQueries, formId: string, ids: string[]): Promise<string[]> {
  return mark(tx, sql`id ${among(ids)} and cast(form_id as text) = ${formId} and submission_id is null`);
}

/** Some of what was uploaded to a form whose submissions are gone. */
export function markUploadsTo(tx: SqlQueries, formId: string): Promise<string[]> {
  return mark(
    tx,
    sql`id in (select id from files where form_id = ${formId} and state = 'stored' limit ${BATCH_ROWS})`,
  );
}

/** Removes the bytes of marked files, and only then their rows, so that whatever fails is found and tried again. */
export async function removeMarked(database: Database, store: FileStore, ids: string[]): Promise<void> {
  const results = await Promise.allSettled(ids.map((id) => store.remove(id)));
  const removed = ids.filter((_, i) => results[i]?.status === 'fulfilled');
  await database.transaction(async (tx) => {
    const deleted = await tx.query<{ size: number }>(
      sql`delete from files where id ${among(removed)} returning size`,
    );
    await addToUsage(tx, -deleted.reduce((sum, { size }) => sum + size, 0));
  });
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

@Injectable()
export class FileEraser {
  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
  ) {}

  /** For marked files. Says whether all are gone; the sweep sees to any that are not. */
  async erase(ids: string[]): Promise<boolean> {
    try {
      for (let at = 0; at < ids.length; at += AT_ONCE)
        await removeMarked(this.database, this.store, ids.slice(at, at + AT_ONCE));
      return true;
    } catch (error) {
      log.error({ err: error }, 'files could not be erased yet');
      return false;
    }
  }

  /** Never rejects: at worst they expire. */
  async eraseUnclaimed(formId: string, ids: string[]): Promise<void> {
    try {
      await this.erase(await this.database.transaction((tx) => markUnclaimed(tx, formId, ids)));
    } catch (error) {
      log.warn({ err: error }, 'uploads are left to expire');
    }
  }

  /** Erases uploads that nothing claimed, and what an earlier erasure left. */
  async sweep(signal: AbortSignal): Promise<void> {
    const isDue = sql`expires_at <= ${NOW}`;
    while (this.store.isSetUp && !signal.aborted) {
      const due = await this.database.query<{ id: string }>(
        sql`select id from files where ${isDue} order by expires_at limit ${AT_ONCE}`,
      );
      if (due.length === 0) return;
      // Tested again, for one that has been claimed meanwhile.
      const stillDue = sql`id ${among(due.map(({ id }) => id))} and ${isDue}`;
      if (!(await this.erase(await this.database.transaction((tx) => mark(tx, stillDue))))) return;
    }
  }
}
