import { Injectable } from '@nestjs/common';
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
  WorkspaceEntity,
  type Queries,
} from '@waybill/database';
import type { Caller } from './caller';
import { lockTeamAs } from './team-lock';

export async function insertWorkspace(
  tx: Queries,
  ownerId: string,
  { name, timeZone = 'UTC', defaultRetry = 'standard' }: CreateWorkspaceRequest,
): Promise<WorkspaceMembership> {
  const workspace = { id: newId(), name, timeZone, defaultRetry };
  const createdAt = Date.now();
  await tx.em.insert(WorkspaceEntity, { ...workspace, createdAt });
  await tx.em.insert(MemberEntity, { workspace: workspace.id, user: ownerId, role: 'owner', createdAt });
  return { ...workspace, role: 'owner' };
}

@Injectable()
export class WorkspacesService {
  constructor(private readonly database: Database) {}

  /** In the order the user joined them. It is SQL because every request from a browser needs it. */
  of(userId: string, narrowing = empty): Promise<WorkspaceMembership[]> {
    return this.database.query(sql`
      select id, name, time_zone as "timeZone", default_retry as "defaultRetry", role
      from members join workspaces on workspaces.id = workspace_id
      where user_id = ${userId} ${narrowing} order by members.created_at, id`);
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
    if (!form || !(await em.count(MemberEntity, { workspace: form.workspaceId, user: userId })))
      throw Refusal.notFound('form');
    return { workspaceId: form.workspaceId };
  }

  create(userId: string, request: CreateWorkspaceRequest): Promise<WorkspaceMembership> {
    return this.database.transaction((tx) => insertWorkspace(tx, userId, request));
  }

  async update(
    { userId, workspaceId }: Caller,
    changes: UpdateWorkspaceRequest,
  ): Promise<WorkspaceMembership> {
    if (Object.keys(changes).length > 0)
      await this.database.em.nativeUpdate(WorkspaceEntity, { id: workspaceId }, changes);
    return this.get(userId, workspaceId);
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
      await tx.em.nativeDelete(WorkspaceEntity, { id: workspaceId });
    });
  }
}
