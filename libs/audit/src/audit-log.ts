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
  type AuditSubjects,
  type Page,
} from '@waybill/contracts';
import { BATCH_BYTES, Database, WorkspaceEntity } from '@waybill/database';
import { ownTurn } from '@waybill/runtime';
import { DateTime } from 'luxon';
import { NIL } from 'uuid';
import { findEntries, toEntry, type Stretch } from './find-entries';
import { MOST_DETAIL_BYTES } from './entry-size';
import { record, type Actor } from './record';
import { actorsOf, formsOf } from './subjects';

const ENTRIES_A_BATCH = Math.floor(BATCH_BYTES / MOST_DETAIL_BYTES);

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

  /** Who and what the log can be filtered by. */
  async subjects(workspaceId: string): Promise<AuditSubjects> {
    return {
      actors: await actorsOf(this.database, workspaceId),
      forms: await formsOf(this.database, workspaceId),
    };
  }

  /** Every entry that matches, newest first. It reads on only as fast as the batches are taken. */
  async scan(
    workspaceId: string,
    filter: AuditFilter,
  ): Promise<{ timeZone: string; batches: AsyncIterable<AuditEntry[]> }> {
    const timeZone = await this.timeZoneOf(workspaceId);
    return { timeZone, batches: this.batchesOf(stretchOf(workspaceId, filter, timeZone)) };
  }

  recordExport(actor: Actor, { action, actorId, formId, from, to }: AuditFilter): Promise<void> {
    const details = { action, actorId, formId, firstDay: from, lastDay: to };
    return this.database.transaction((tx) => record(tx, actor, 'audit.exported', { details }));
  }

  private async *batchesOf(stretch: Stretch): AsyncGenerator<AuditEntry[]> {
    for (let { before } = stretch; ;) {
      await ownTurn();
      const rows = await findEntries(this.database, { ...stretch, before }, ENTRIES_A_BATCH);
      const last = rows.at(-1);
      if (!last) return;
      yield rows.map(toEntry);
      before = { at: last.created_at, id: last.id };
    }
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
