import { given, sql, type SqlQueries } from '@waybill/database';
import { hashToken } from '../tokens';

/** All that a person is known by, so that neither a new address nor a new account makes them a newcomer. */
async function marksOf(tx: SqlQueries, userId: string) {
  const names = await tx.query<{ name: string }>(sql`
    select email as name from users where id = ${userId}
    union select issuer || ' ' || subject from single_sign_on_links where user_id = ${userId}`);
  // Hashed, since they outlast the membership.
  const marks = [userId, ...names.map(({ name }) => name)].map((name) => ({ mark: hashToken(name) }));
  return given({ mark: 'text' }, marks);
}

/** Notes this user in each of their workspaces. Call it before a membership, an address or a link ends. */
export async function rememberMember(tx: SqlQueries, userId: string): Promise<void> {
  await tx.query(sql`
    insert into known_members (workspace_id, mark)
    select workspace_id, mark from members cross join ${await marksOf(tx, userId)} where user_id = ${userId}
    on conflict do nothing`);
}

/** A domain admits only those who have never been members. */
export async function hasBeenMember(tx: SqlQueries, workspaceId: string, userId: string): Promise<boolean> {
  const known = await tx.query(sql`
    select 1 from known_members
    where workspace_id = ${workspaceId} and mark in (select mark from ${await marksOf(tx, userId)})`);
  return known.length > 0;
}
