import {
  AddressChangeEntity,
  InvitationEntity,
  lockName,
  PasswordResetEntity,
  sql,
  UserEntity,
  type Queries,
} from '@waybill/database';
import { rememberMember } from './single-sign-on/known-members';
import { lockTeam } from './team-lock';

/** Neither the old address nor an invitation to the new one may be a way back for a member who is later removed. */
async function closeWaysBack(tx: Queries, userId: string, email: string): Promise<void> {
  const memberships = await tx.query<{ workspace: string }>(
    sql`select workspace_id as workspace from members where user_id = ${userId} order by 1`,
  );
  for (const { workspace } of memberships) {
    await lockTeam(tx, workspace);
    await tx.em.nativeDelete(InvitationEntity, { workspace, email });
  }
  await rememberMember(tx, userId);
}

/** Ends the links that were mailed before. False when another account has the address. The caller locks the account. */
export async function replaceAddress(
  tx: Queries,
  id: string,
  email: string,
  provenAt: number | null,
): Promise<boolean> {
  await tx.query(lockName(`address ${email}`));
  if (await tx.em.count(UserEntity, { email })) return false;
  await closeWaysBack(tx, id, email);
  await tx.query(sql`update users set email = ${email}, email_proven_at = ${provenAt} where id = ${id}`);
  await tx.em.nativeDelete(PasswordResetEntity, { user: id });
  await tx.em.nativeDelete(AddressChangeEntity, { userId: id });
  return true;
}
