import { sql, type SqlQueries } from '@waybill/database';
import type { Caller } from './caller';

/** The restricted forms on which this member is not named. An owner opens every form. */
export async function hiddenFormIds(
  queries: SqlQueries,
  { workspaceId, userId, role }: Pick<Caller, 'workspaceId' | 'userId' | 'role'>,
): Promise<string[]> {
  if (role === 'owner') return [];
  const forms = await queries.query<{ id: string }>(sql`
    select id from forms where workspace_id = ${workspaceId} and restricted
      and not exists (select 1 from form_members where form_id = forms.id and user_id = ${userId})`);
  return forms.map(({ id }) => id);
}
