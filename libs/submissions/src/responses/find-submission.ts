import { Refusal } from '@waybill/contracts';
import { sql, type Flag, type Queries } from '@waybill/database';

/** A submission of another workspace looks like one that does not exist. */
export async function findSubmission(
  queries: Queries,
  workspaceId: string,
  id: string,
): Promise<{ id: string; formId: string; spam: boolean }> {
  const [row] = await queries.query<{ form_id: string; spam: Flag }>(sql`
    select form_id, spam from submissions
    where id = ${id} and exists (select 1 from forms where forms.id = form_id and workspace_id = ${workspaceId})`);
  if (!row) throw Refusal.notFound('response');
  return { id, formId: row.form_id, spam: Boolean(row.spam) };
}
