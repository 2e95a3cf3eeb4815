import {
  AddressChangeEntity,
  lockName,
  PasswordResetEntity,
  sql,
  UserEntity,
  type Queries,
} from '@waybill/database';

/** Ends the links that were mailed before. False when another account has the address. The caller locks the account. */
export async function replaceAddress(
  tx: Queries,
  id: string,
  email: string,
  provenAt: number | null,
): Promise<boolean> {
  await tx.query(lockName(`address ${email}`));
  if (await tx.em.count(UserEntity, { email })) return false;
  await tx.query(sql`update users set email = ${email}, email_proven_at = ${provenAt} where id = ${id}`);
  await tx.em.nativeDelete(PasswordResetEntity, { user: id });
  await tx.em.nativeDelete(AddressChangeEntity, { userId: id });
  return true;
}
