import type { AuditAction } from '@waybill/contracts';
import { given, newId, sql, type SqlQueries } from '@waybill/database';
import { detailsText, shortText } from './entry-size';
import type { Actor, Subject } from './record';

const COLUMNS = { entry: 'uuid', form: 'uuid', target: 'text', called: 'text', said: 'text' } as const;

/** As `record`, in one statement, for many subjects. */
export async function recordEach(
  tx: SqlQueries,
  { workspaceId, userId, name, address }: Actor,
  action: AuditAction,
  subjects: Subject[],
): Promise<void> {
  if (subjects.length === 0) return;
  const rows = subjects.map(({ formId, target, details = {} }) => ({
    entry: newId(),
    form: formId ?? null,
    target: target?.id ?? null,
    called: target?.name ? shortText(target.name) : null,
    said: detailsText(details),
  }));
  await tx.query(sql`
    insert into audit_entries (id, workspace_id, created_at, action, actor_id, actor_name, actor_email, address,
      form_id, form_name, target_id, target_name, details)
    select entry, ${workspaceId}, ${Date.now()}, ${action}, ${userId}, ${name},
      (select email from users where id = ${userId}), ${address ?? null},
      form, (select name from forms where id = form), target, called, said
    from ${given(COLUMNS, rows)}`);
}
