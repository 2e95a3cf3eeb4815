import { Refusal } from '@waybill/contracts';
import { PasswordResetEntity, SignInEntity, UserEntity, type Database } from '@waybill/database';
import { hashPassword, type Credential } from './passwords';
import { newToken } from './tokens';

/** Ends the user's sign-ins and reset links too. Of two changes at once, only the first takes effect. */
export async function replacePassword(
  database: Database,
  { id, passwordHash: replaced }: Credential,
  password: string,
): Promise<Credential> {
  const passwordHash = await hashPassword(password);
  await database.transaction(async ({ em }) => {
    if (!(await em.nativeUpdate(UserEntity, { id, passwordHash: replaced }, { passwordHash })))
      throw new Refusal(409, 'The password has just been changed. Sign in with the new one.');
    await em.nativeDelete(SignInEntity, { user: id });
    await em.nativeDelete(PasswordResetEntity, { user: id });
  });
  return { id, passwordHash };
}

/** For the operator. Returns the new password, or null when no account has that address. */
export async function assignRandomPassword(database: Database, email: string): Promise<string | null> {
  const user = await database.em.findOne(UserEntity, { email });
  if (!user) return null;
  // Letters and digits only, so that a double click selects all of it.
  const password = newToken().replace(/[-_]/g, '').slice(0, 20);
  await replacePassword(database, user, password);
  return password;
}
