import { sql, type Queries, type Sql } from '@waybill/database';

/** For a row of `forms`: it is not restricted, or this address is that of an owner or of a member who is named on it. */
const isOpenTo = (address: Sql) => sql`(not forms.restricted or exists (
  select 1 from users join members on members.user_id = users.id and members.workspace_id = forms.workspace_id
  where users.email = lower(${address}) and (members.role = 'owner'
    or exists (select 1 from form_members where form_id = forms.id and form_members.user_id = users.id))))`;

/**
 * Who looks after a form: its notification address or, without one, the owners of its workspace. The owners also
 * stand in for an address to which a restricted form is not open, since anyone may be reading that mailbox.
 */
export async function formContacts(queries: Queries, formId: string): Promise<string[]> {
  const own = await queries.query<{ email: string }>(sql`
    select notification_email as email from forms
    where id = ${formId} and notification_email is not null and ${isOpenTo(sql`notification_email`)}`);
  const rows =
    own.length > 0
      ? own
      : await queries.query<{ email: string }>(sql`
    select users.email from forms
    join members on members.workspace_id = forms.workspace_id and members.role = 'owner'
    join users on users.id = members.user_id
    where forms.id = ${formId} order by email`);
  return rows.map(({ email }) => email);
}

/** The forms of which a mail to this address must say nothing. */
export async function formsHiddenFrom(
  queries: Queries,
  workspaceId: string,
  address: string,
): Promise<Set<string>> {
  const forms = await queries.query<{ id: string }>(sql`
    select id from forms where workspace_id = ${workspaceId} and restricted and not ${isOpenTo(sql`${address}`)}`);
  return new Set(forms.map(({ id }) => id));
}
