import { Refusal } from '@waybill/contracts';
import { lockRows, MemberEntity, sql, type Queries } from '@waybill/database';
import { memberCanExport, requirePermission, type Caller, type Permission } from './caller';

/** Changes to a workspace's members, invitations and tokens take turns, until the transaction ends. */
export async function lockTeam(tx: Queries, workspaceId: string): Promise<void> {
  await tx.query(sql`select 1 from workspaces where id = ${workspaceId} ${lockRows('workspaces')}`);
}

/** Also checks the caller again, who may have been demoted or removed while waiting, and returns them as they now are. */
export async function lockTeamAs(tx: Queries, caller: Caller, permission: Permission): Promise<Caller> {
  const { workspaceId, userId } = caller;
  await lockTeam(tx, workspaceId);
  const member = await tx.em.findOne(
    MemberEntity,
    { workspace: workspaceId, user: userId },
    { disableIdentityMap: true },
  );
  if (!member) throw Refusal.notFound('workspace');
  const current = { ...caller, role: member.role, canExport: memberCanExport(member) };
  requirePermission(current, permission);
  return current;
}
