import { sql, type SqlQueries } from '@waybill/database';

export interface NamedMember {
  id: string;
  email: string;
}

export function namedMembers(queries: SqlQueries, formId: string): Promise<NamedMember[]> {
  return queries.query(sql`
    select id, email from form_members join users on users.id = user_id where form_id = ${formId} order by id`);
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
