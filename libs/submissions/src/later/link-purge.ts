// Deletes links in bulk. Their uploads expire with them, or go with their form.
import { among, BATCH_ROWS, firstBatch, NOW, ROW_BYTES, sql, type Sql, type Upkeep } from '@waybill/database';

function purge(upkeep: Upkeep, where: Sql, signal?: AbortSignal): Promise<void> {
  return upkeep.repeat(async (tx) => {
    const found = await tx.query<{ id: string; bytes: number }>(sql`
      select id, octet_length(progress) + ${ROW_BYTES} as bytes from resume_links where ${where} limit ${BATCH_ROWS}`);
    if (found.length === 0) return false;
    await tx.query(sql`delete from resume_links where id ${among(firstBatch(found).map(({ id }) => id))}`);
    return !signal?.aborted;
  });
}

export function purgeExpiredLinks(upkeep: Upkeep, signal?: AbortSignal): Promise<void> {
  return purge(upkeep, sql`expires_at <= ${NOW}`, signal);
}

export function purgeLinksOfForm(upkeep: Upkeep, formId: string): Promise<void> {
  return purge(upkeep, sql`form_id = ${formId}`);
}
