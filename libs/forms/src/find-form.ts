import { Refusal } from '@waybill/contracts';
import { FormEntity, lockRows, sql, type FormRecord, type Queries } from '@waybill/database';

/** A form of another workspace looks like one that does not exist. */
export async function findForm(queries: Queries, workspaceId: string, id: string): Promise<FormRecord> {
  const form = await queries.em.findOne(FormEntity, { id, workspaceId });
  if (!form) throw Refusal.notFound('form');
  return form;
}

/** So that each of two changes at once sees, and records, what it really replaces. */
export async function findLockedForm(tx: Queries, workspaceId: string, id: string): Promise<FormRecord> {
  await tx.query(
    sql`select 1 from forms where id = ${id} and workspace_id = ${workspaceId} ${lockRows('forms')}`,
  );
  return findForm(tx, workspaceId, id);
}
