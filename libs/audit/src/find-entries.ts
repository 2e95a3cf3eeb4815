import type { AuditAction, AuditEntry, Position } from '@waybill/contracts';
import {
  among,
  empty,
  fromJson,
  joined,
  sql,
  toTimestamp,
  type Json,
  type Sql,
  type SqlQueries,
} from '@waybill/database';

/** A stretch of one workspace's log. Without `actions`, it has no member or form either. */
export interface Stretch {
  workspaceId: string;
  actions?: AuditAction[];
  actorId?: string;
  formId?: string;
  since: number;
  before: Position;
}

export interface EntryRow {
  id: string;
  created_at: number;
  action: AuditAction;
  actor_id: string | null;
  actor_name: string;
  actor_email: string | null;
  address: string | null;
  form_id: string | null;
  form_name: string | null;
  target_id: string | null;
  target_name: string | null;
  details: Json<AuditEntry['details']>;
}

const NEWEST_FIRST = sql`order by created_at desc, id desc`;

/** The newest few of each action, merged. Each is one stretch of an index, so a rare action costs what a common one does. */
export function newestIds(
  { workspaceId, actions, actorId, formId, since, before }: Stretch,
  limit: number,
): Sql {
  const head = (ofAction: Sql) => sql`select * from (
    select created_at, id from audit_entries where workspace_id = ${workspaceId} ${ofAction}
      ${actorId ? sql`and actor_id = ${actorId}` : empty} ${formId ? sql`and form_id = ${formId}` : empty}
      and created_at >= ${since} and (created_at, id) < (${before.at}, ${before.id})
    ${NEWEST_FIRST} limit ${limit}) as head`;
  const heads = actions?.map((action) => head(sql`and action = ${action}`)) ?? [head(empty)];
  return sql`${joined(heads, ' union all ')} ${NEWEST_FIRST} limit ${limit}`;
}

export async function findEntries(queries: SqlQueries, stretch: Stretch, limit: number): Promise<EntryRow[]> {
  const found = await queries.query<{ id: string }>(newestIds(stretch, limit));
  return queries.query<EntryRow>(
    sql`select * from audit_entries where id ${among(found.map(({ id }) => id))} ${NEWEST_FIRST}`,
  );
}

export function toEntry(row: EntryRow): AuditEntry {
  return {
    id: row.id,
    createdAt: toTimestamp(row.created_at),
    action: row.action,
    actor: { id: row.actor_id, name: row.actor_name, email: row.actor_email },
    address: row.address,
    form: row.form_id === null ? null : { id: row.form_id, name: row.form_name },
    target: row.target_id === null ? null : { id: row.target_id, name: row.target_name },
    details: fromJson(row.details),
  };
}
