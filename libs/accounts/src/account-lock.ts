import { recordForAccount, type Details } from '@waybill/audit';
import { Refusal, type AuditAction } from '@waybill/contracts';
import { lockRows, SignInEntity, sql, type Queries } from '@waybill/database';
import type { AccountHolder, Client } from './client';
import type { Credential } from './passwords';
import { hashToken } from './tokens';

export interface Account extends Credential {
  email: string;
  name: string;
}

/** Changes to an account's password, address, factor and sign-ins take turns, until the transaction ends. */
export async function lockAccount(tx: Queries, id: string): Promise<Account> {
  const [account] = await tx.query<Account>(sql`
    select id, email, name, password_hash as "passwordHash" from users where id = ${id} ${lockRows('users')}`);
  if (!account) throw Refusal.notFound('account');
  return account;
}

/** Also checks the sign-in again, which may have been ended while it waited for its turn. */
export async function lockAccountAs(tx: Queries, { userId, token }: AccountHolder): Promise<Account> {
  const account = await lockAccount(tx, userId);
  if (!(await tx.em.count(SignInEntity, { tokenHash: hashToken(token) })))
    throw new Refusal(401, 'Sign in first.');
  return account;
}

/** Records what someone did to their own account. */
export function recordOwn(
  tx: Queries,
  { id, name }: Pick<Account, 'id' | 'name'>,
  client: Client,
  action: AuditAction,
  details?: Details,
): Promise<void> {
  return recordForAccount(tx, id, { userId: id, name, address: client.exactAddress }, action, { details });
}
