import type { AuditAction } from '@waybill/contracts';
import { newId, sql, type SqlQueries } from '@waybill/database';
import type { Details } from './details';
import { detailsText, shortText } from './entry-size';

/** Who does something, and in which workspace. A request's `Caller` is one. */
export interface Actor {
  workspaceId: string;
  /** Null for the operator's commands and for Waybill's own chores. */
  userId: string | null;
  name: string;
  /** The network address that the request came from. */
  address?: string;
}

export const OPERATOR = { userId: null, name: 'The operator' };

/** What it was done to. Names are kept as they are now, since the entry outlives what it names. */
export interface Subject {
  formId?: string;
  target?: { id: string; name?: string | null };
  details?: Details;
}

/** Call it in the transaction that makes the change, and before a form that it names is deleted. */
export async function record(
  tx: SqlQueries,
  { workspaceId, userId, name, address }: Actor,
  action: AuditAction,
  { formId, target, details = {} }: Subject = {},
): Promise<void> {
  await tx.query(sql`
    insert into audit_entries (id, workspace_id, created_at, action, actor_id, actor_name, actor_email, address,
      form_id, form_name, target_id, target_name, details)
    values (${newId()}, ${workspaceId}, ${Date.now()}, ${action}, ${userId}, ${name},
      (select email from users where id = ${userId}), ${address ?? null},
      ${formId ?? null}, (select name from forms where id = ${formId ?? null}),
      ${target?.id ?? null}, ${target?.name ? shortText(target.name) : null}, ${detailsText(details)})`);
}

/** What happens to an account is recorded in each of its workspaces. */
export async function recordForAccount(
  tx: SqlQueries,
  userId: string,
  actor: Omit<Actor, 'workspaceId'>,
  action: AuditAction,
  subject?: Subject,
): Promise<void> {
  const memberships = await tx.query<{ workspaceId: string }>(
    sql`select workspace_id as "workspaceId" from members where user_id = ${userId}`,
  );
  for (const { workspaceId } of memberships) await record(tx, { ...actor, workspaceId }, action, subject);
}
