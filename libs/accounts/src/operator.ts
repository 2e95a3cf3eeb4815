import { OPERATOR, recordForAccount, type Details } from '@waybill/audit';
import type { AuditAction } from '@waybill/contracts';
import { SecondFactorEntity, UserEntity, type Database, type Queries } from '@waybill/database';
import { lockAccount, type Account } from './account-lock';
import { replaceAddress } from './replace-address';
import { replacePassword } from './replace-password';
import { removeFactor } from './second-factor/remove-factor';
import { newToken } from './tokens';

interface Reset {
  password: string;
  secondFactor: 'none' | 'kept' | 'removed';
}

function recordForOperator(
  tx: Queries,
  { id, email }: Account,
  action: AuditAction,
  details?: Details,
): Promise<void> {
  return recordForAccount(tx, id, OPERATOR, action, { target: { id, name: email }, details });
}

/** Null when no account has that address. */
export async function assignRandomPassword(
  database: Database,
  email: string,
  { removeSecondFactor = false } = {},
): Promise<Reset | null> {
  const user = await database.em.findOne(UserEntity, { email });
  if (!user) return null;
  // Letters and digits only, so that a double click selects all of it.
  const reset: Reset = { password: newToken().replace(/[-_]/g, '').slice(0, 20), secondFactor: 'none' };
  await replacePassword(database, user, reset.password, async (tx, account) => {
    await recordForOperator(tx, account, 'account.password_reset');
    if (!(await tx.em.count(SecondFactorEntity, { userId: user.id }))) return;
    reset.secondFactor = removeSecondFactor ? 'removed' : 'kept';
    if (!removeSecondFactor) return;
    await removeFactor(tx, user.id);
    await recordForOperator(tx, account, 'account.second_factor_removed');
  });
  return reset;
}

/** For a Waybill without mail. The new address does not count as proven. */
export function assignAddress(
  database: Database,
  email: { from: string; to: string },
): Promise<'changed' | 'no_account' | 'taken'> {
  return database.transaction(async (tx) => {
    const user = await tx.em.findOne(UserEntity, { email: email.from });
    if (!user) return 'no_account';
    const account = await lockAccount(tx, user.id);
    if (!(await replaceAddress(tx, user.id, email.to, null))) return 'taken';
    await recordForOperator(tx, account, 'account.address_changed', { email });
    return 'changed';
  });
}
