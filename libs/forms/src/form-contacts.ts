import { sql, type Queries } from '@waybill/database';

/** Who looks after a form: its notification address or, without one, the owners of its workspace. */
export async function formContacts(queries: Queries, formId: string): Promise<string[]> {
  const rows = await queries.query<{ email: string }>(sql`
    select notification_email as email from forms where id = ${formId} and notification_email is not null
    union all
    select users.email from forms
    join members on members.workspace_id = forms.workspace_id and members.role = 'owner'
    join users on users.id = members.user_id
    where forms.id = ${formId} and forms.notification_email is null
    order by email`);
  return rows.map(({ email }) => email);
}
