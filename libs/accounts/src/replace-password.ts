import { Refusal } from '@waybill/contracts';
import {
  AddressChangeEntity,
  PasswordResetEntity,
  PendingSignInEntity,
  SecondFactorSetupEntity,
  SignInEntity,
  UserEntity,
  type Database,
  type Queries,
} from '@waybill/database';
import { lockAccount, type Account } from './account-lock';
import { hashPassword, type Credential } from './passwords';

/** Ends the account's sign-ins, whole and pending, but for the one named. Returns how many whole ones. */
export async function endSignIns({ em }: Queries, userId: string, keptHash = ''): Promise<number> {
  const others = { userId, tokenHash: { $ne: keptHash } };
  await em.nativeDelete(PendingSignInEntity, { userId });
  await em.nativeDelete(SecondFactorSetupEntity, others);
  return em.nativeDelete(SignInEntity, others);
}

/**
 * Ends the user's sign-ins and mailed links too, and leaves the second factor as it is. Of two changes at once, only
 * the first takes effect. `first` runs in the same transaction, and the sign-in with `keptHash` goes on.
 */
export async function replacePassword(
  database: Database,
  { id, passwordHash: replaced }: Credential,
  password: string,
  first: (tx: Queries, account: Account) => Promise<void>,
  keptHash?: string,
): Promise<Credential> {
  const passwordHash = await hashPassword(password);
  await database.transaction(async (tx) => {
    const account = await lockAccount(tx, id);
    if (account.passwordHash !== replaced)
      throw new Refusal(409, 'The password has just been changed. Sign in with the new one.');
    await first(tx, account);
    await endSignIns(tx, id, keptHash);
    await tx.em.nativeUpdate(UserEntity, { id }, { passwordHash });
    await tx.em.nativeDelete(PasswordResetEntity, { user: id });
    await tx.em.nativeDelete(AddressChangeEntity, { userId: id });
  });
  return { id, passwordHash };
}
