import type { FormAccess } from '@waybill/contracts';
import { among, lockRows, sql, type SqlQueries } from '@waybill/database';

type Audience = Pick<FormAccess, 'restricted' | 'memberIds'>;

export interface NamedMember {
  id: string;
  email: string;
}

export function namedMembers(queries: SqlQueries, formId: string): Promise<NamedMember[]> {
  return queries.query(sql`
    select id, email from form_members join users on users.id = user_id where form_id = ${formId} order by id`);
}

export async function setNamedMembers(tx: SqlQueries, formId: string, memberIds: string[]): Promise<void> {
  await tx.query(
    sql`delete from form_members where form_id = ${formId} and not (user_id ${among(memberIds)})`,
  );
  await tx.query(sql`
    insert into form_members (form_id, workspace_id, user_id)
    select forms.id, workspace_id, user_id from forms join members using (workspace_id)
    where forms.id = ${formId} and user_id ${among(memberIds)} on conflict do nothing`);
}

/** Only for those who gain or lose the form, so that nobody learns of changes to one that stays hidden. */
export async function noteAccessChange(
  tx: SqlQueries,
  workspaceId: string,
  before: Audience,
  after: Audience,
): Promise<void> {
  const isIn = ({ restricted, memberIds }: Audience) =>
    restricted ? sql`(user_id ${among(memberIds)})` : sql`true`;
  await tx.query(sql`
    insert into access_changes (workspace_id, user_id, changed_at)
    select workspace_id, user_id, cast(${Date.now()} as bigint) from members
    where workspace_id = ${workspaceId} and role <> 'owner' and ${isIn(before)} <> ${isIn(after)}
    order by user_id ${lockRows('members')}
    on conflict (workspace_id, user_id) do update set changed_at = excluded.changed_at`);
}

/** Call it in the transaction that makes the copy, so that the copy is never open to more people than its original. */
export async function copyAccess(tx: SqlQueries, originalId: string, copyId: string): Promise<void> {
  await tx.query(sql`
    update forms set restricted = (select restricted from forms where id = ${originalId}) where id = ${copyId}`);
  await tx.query(sql`
    insert into form_members (form_id, workspace_id, user_id)
    select forms.id, form_members.workspace_id, user_id from form_members join forms on forms.id = ${copyId}
    where form_id = ${originalId} and restricted`);
}
