import { OPERATOR, record } from '@waybill/audit';
import type { AuditAction } from '@waybill/contracts';
import type { Queries } from '@waybill/database';
import { workspaceNames } from '@waybill/accounts';

/** For what the operator does to the whole installation. */
export async function recordEverywhere(tx: Queries, action: AuditAction): Promise<void> {
  for (const workspaceId of (await workspaceNames(tx)).keys())
    await record(tx, { ...OPERATOR, workspaceId }, action);
}
