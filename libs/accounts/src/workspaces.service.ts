import { Injectable } from '@nestjs/common';
import { changesBetween, record } from '@waybill/audit';
import {
  Refusal,
  type CreateWorkspaceRequest,
  type FormLocation,
  type UpdateWorkspaceRequest,
  type WorkspaceMembership,
} from '@waybill/contracts';
import {
  Database,
  empty,
  FormEntity,
  lockRows,
  MemberEntity,
  newId,
  sql,
  toTimestamp,
  WorkspaceEntity,
  type Flag,
  type Queries,
} from '@waybill/database';
import { may, memberCanExport, type Caller } from './caller';
import { hiddenFormIds } from './hidden-forms';
import { lockTeamAs } from './team-lock';

interface StoredMembership extends Omit<WorkspaceMembership, 'canExport' | 'accessChangedAt'> {
  canExport: Flag;
  accessChangedAt: number | null;
}

export async function insertWorkspace(
  tx: Queries,
  ownerId: string,
  { name, timeZone = 'UTC', defaultRetry = 'standard' }: CreateWorkspaceRequest,
): Promise<WorkspaceMembership> {
  const workspace = { id: newId(), name, timeZone, defaultRetry };
  const createdAt = Date.now();
  await tx.em.insert(WorkspaceEntity, { ...workspace, createdAt });
  await tx.em.insert(MemberEntity, { workspace: workspace.id, user: ownerId, role: 'owner', createdAt });
  return { ...workspace, role: 'owner', canExport: true, accessChangedAt: null };
}

@Injectable()
export class WorkspacesService {
  constructor(private readonly database: Database) {}

  /** In the order the user joined them. It is SQL because every request from a browser needs it. */
  async of(userId: string, narrowing = empty): Promise<WorkspaceMembership[]> {
    const rows = await this.database.query<StoredMembership>(sql`
      select id, name, time_zone as "timeZone", default_retry as "defaultRetry", role, can_export as "canExport",
        changed_at as "accessChangedAt"
      from members left join access_changes using (workspace_id, user_id) join workspaces on workspaces.id = workspace_id
      where user_id = ${userId} ${narrowing} order by members.created_at, id`);
    return rows.map((row) => ({
      ...row,
      canExport: memberCanExport(row),
      accessChangedAt: toTimestamp(row.accessChangedAt),
    }));
  }

  /** One of the user's workspaces: by default, their first. */
  async get(userId: string, id?: string): Promise<WorkspaceMembership> {
    const [workspace] = await this.of(userId, id ? sql`and workspace_id = ${id}` : empty);
    if (!workspace) throw Refusal.notFound('workspace');
    return workspace;
  }

  async locateForm(userId: string, formId: string): Promise<FormLocation> {
    const { em } = this.database;
    const form = await em.findOne(FormEntity, { id: formId }, { fields: ['workspaceId'] });
    const member = form && (await em.findOne(MemberEntity, { workspace: form.workspaceId, user: userId }));
    if (!member) throw Refusal.notFound('form');
    const { workspaceId } = form;
    const hidden = await hiddenFormIds(this.database, { workspaceId, userId, role: member.role });
    if (hidden.includes(formId)) throw Refusal.notFound('form');
    return { workspaceId };
  }

  create(caller: Caller, request: CreateWorkspaceRequest): Promise<WorkspaceMembership> {
    return this.database.transaction(async (tx) => {
      const workspace = await insertWorkspace(tx, caller.userId, request);
      const { id, name } = workspace;
      await record(tx, { ...caller, workspaceId: id }, 'workspace.created', { target: { id, name } });
      return workspace;
    });
  }

  /** As a caller sees it, whose token may be allowed less than its maker. */
  async describe(caller: Caller): Promise<WorkspaceMembership> {
    return { ...(await this.get(caller.userId, caller.workspaceId)), canExport: may(caller, 'export') };
  }

  async update(caller: Caller, changes: UpdateWorkspaceRequest): Promise<WorkspaceMembership> {
    const { workspaceId: id } = caller;
    await this.database.transaction(async (tx) => {
      await lockTeamAs(tx, caller, 'members');
      const before = await tx.em.findOneOrFail(WorkspaceEntity, { id });
      const details = changesBetween(before, changes, ['name', 'timeZone', 'defaultRetry']);
      if (Object.keys(details).length === 0) return;
      await tx.em.nativeUpdate(WorkspaceEntity, { id }, changes);
      await record(tx, caller, 'workspace.changed', { details });
    });
    return this.describe(caller);
  }

  /** Only an empty one, so that no single press can erase every form's responses. */
  remove(caller: Caller): Promise<void> {
    const { userId, workspaceId } = caller;
    return this.database.transaction(async (tx) => {
      await tx.query(sql`select 1 from users where id = ${userId} ${lockRows('users')}`);
      await lockTeamAs(tx, caller, 'members');
      if (await tx.em.count(FormEntity, { workspaceId }))
        throw new Refusal(409, "Delete this workspace's forms first.");
      // Only an owner can create a workspace, so an instance without one would be of no further use.
      if ((await tx.em.count(MemberEntity, { user: userId })) === 1)
        throw new Refusal(409, 'This is your only workspace. Create another first.');
      const { name } = await tx.em.findOneOrFail(WorkspaceEntity, { id: workspaceId });
      await tx.em.nativeDelete(WorkspaceEntity, { id: workspaceId });
      // Its own log goes with it.
      for (const { workspace } of await tx.em.find(MemberEntity, { user: userId, role: 'owner' }))
        await record(tx, { ...caller, workspaceId: workspace.id }, 'workspace.deleted', {
          target: { id: workspaceId, name },
        });
    });
  }
}
