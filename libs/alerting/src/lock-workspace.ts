import { lockRows, sql, type SqlQueries } from '@waybill/database';

/** Changes to a workspace's alert mails and settings take turns, until the transaction ends. */
export async function lockWorkspace(tx: SqlQueries, workspaceId: string): Promise<void> {
  await tx.query(sql`select 1 from workspaces where id = ${workspaceId} ${lockRows('workspaces')}`);
}
