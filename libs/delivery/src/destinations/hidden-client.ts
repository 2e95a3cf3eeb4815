import { Refusal } from '@waybill/contracts';
import { among, sql, type SqlQueries } from '@waybill/database';
import { OAUTH2 } from '@waybill/destinations';
import type { Reach } from '@waybill/forms';

/**
 * An OAuth client signs any request to its API, and the transcript shows the reply. Whoever may write such a request
 * could read back what another form has sent there. The other providers get only requests that Waybill writes.
 */
export async function refuseHiddenClient(
  queries: SqlQueries,
  { workspaceId, hiddenFormIds = [] }: Reach,
  connectionId: string | null,
): Promise<void> {
  if (!connectionId || hiddenFormIds.length === 0) return;
  const uses = await queries.query(sql`
    select 1 from connections join destinations on connection_id = connections.id
    where connections.id = ${connectionId} and workspace_id = ${workspaceId} and provider = ${OAUTH2.name}
      and form_id ${among(hiddenFormIds)} limit 1`);
  if (uses.length > 0)
    throw Refusal.invalidField(
      'connectionId',
      'A restricted form that you cannot open uses this OAuth client. Connect another client, or ask an owner to make this change.',
    );
}
