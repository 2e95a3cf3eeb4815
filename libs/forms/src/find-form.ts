import { Refusal } from '@waybill/contracts';
import { FormEntity, type FormRecord, type Queries } from '@waybill/database';

/** The forms that someone can open. A request's `Caller` is one. */
export interface Reach {
  workspaceId: string;
  hiddenFormIds?: readonly string[];
}

/** A form of another workspace looks like one that does not exist. */
export async function findForm(queries: Queries, workspaceId: string, id: string): Promise<FormRecord> {
  const form = await queries.em.findOne(FormEntity, { id, workspaceId });
  if (!form) throw Refusal.notFound('form');
  return form;
}
