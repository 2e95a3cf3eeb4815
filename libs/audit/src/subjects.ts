import type { AuditSubjects } from '@waybill/contracts';
import { sql, type Flag, type SqlQueries } from '@waybill/database';
import { NIL } from 'uuid';

const MOST_DELETED_FORMS = 500;

/** Everyone who has an entry, under their present name while they are a member. It takes one step of an index for each. */
export async function actorsOf(queries: SqlQueries, workspaceId: string): Promise<AuditSubjects['actors']> {
  const ofWorkspace = sql`from audit_entries where audit_entries.workspace_id = ${workspaceId}`;
  const rows = await queries.query<{ id: string; name: string; email: string | null; gone: Flag }>(sql`
    with recursive actors (id) as (
      select (select actor_id ${ofWorkspace} and actor_id > ${NIL} order by actor_id limit 1)
      union all
      select (select actor_id ${ofWorkspace} and actor_id > actors.id order by actor_id limit 1)
      from actors where actors.id is not null)
    select actors.id, coalesce(users.name, entry.actor_name) as name, coalesce(users.email, entry.actor_email) as email,
      users.id is null as gone
    from actors
    join audit_entries as entry on entry.id =
      (select id ${ofWorkspace} and actor_id = actors.id order by action, created_at limit 1)
    left join members on members.workspace_id = ${workspaceId} and members.user_id = actors.id
    left join users on users.id = members.user_id`);
  return rows.map((row) => ({ ...row, gone: Boolean(row.gone) }));
}

/** The workspace's forms, and those that were deleted most recently. */
export async function formsOf(queries: SqlQueries, workspaceId: string): Promise<AuditSubjects['forms']> {
  type Named = { id: string; name: string };
  const deleted = await queries.query<Named>(sql`
    select form_id as id, form_name as name from audit_entries
    where workspace_id = ${workspaceId} and action = 'form.deleted' order by created_at desc limit ${MOST_DELETED_FORMS}`);
  const present = await queries.query<Named>(
    sql`select id, name from forms where workspace_id = ${workspaceId}`,
  );
  const forms = new Map(deleted.map((form) => [form.id, { ...form, gone: true }]));
  for (const form of present) forms.set(form.id, { ...form, gone: false });
  return [...forms.values()];
}
