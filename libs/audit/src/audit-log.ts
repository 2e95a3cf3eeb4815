import { Injectable } from '@nestjs/common';
import {
  actionsNamed,
  AUDIT_ACTIONS,
  decodeCursor,
  lastDayProblem,
  pageOf,
  Refusal,
  type AuditAction,
  type AuditEntry,
  type AuditFilter,
  type AuditQuery,
  type Page,
} from '@waybill/contracts';
import { Database, WorkspaceEntity } from '@waybill/database';
import { DateTime } from 'luxon';
import { NIL } from 'uuid';
import { findEntries, toEntry, type Stretch } from './find-entries';

/** Reads the log. Nothing changes or deletes an entry: they go only with their workspace. */
@Injectable()
export class AuditLog {
  constructor(private readonly database: Database) {}

  async page(workspaceId: string, { limit, cursor, ...filter }: AuditQuery): Promise<Page<AuditEntry>> {
    const stretch = stretchOf(workspaceId, filter, await this.timeZoneOf(workspaceId));
    const position = decodeCursor(cursor);
    if (position && position.at < stretch.before.at) stretch.before = position;
    const rows = await findEntries(this.database, stretch, limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, (row) => row.created_at);
    return { items: items.map(toEntry), nextCursor };
  }

  private async timeZoneOf(id: string): Promise<string> {
    return (await this.database.em.findOneOrFail(WorkspaceEntity, { id })).timeZone;
  }
}

function stretchOf(
  workspaceId: string,
  { action, actorId, formId, from, to }: AuditFilter,
  zone: string,
): Stretch {
  const problem = lastDayProblem({ from, to });
  if (problem) throw Refusal.invalidField('to', problem);
  const everyAction = actorId || formId ? (Object.keys(AUDIT_ACTIONS) as AuditAction[]) : undefined;
  return {
    workspaceId,
    actions: action ? actionsNamed(action) : everyAction,
    actorId,
    formId,
    since: from ? DateTime.fromISO(from, { zone }).toMillis() : 0,
    before: {
      at: to ? DateTime.fromISO(to, { zone }).endOf('day').toMillis() + 1 : Number.MAX_SAFE_INTEGER,
      id: NIL,
    },
  };
}
