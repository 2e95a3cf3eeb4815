import { Injectable } from '@nestjs/common';
import { Refusal, type Member, type Role } from '@waybill/contracts';
import { Database, InvitationEntity, MemberEntity, toTimestamp, type Queries } from '@waybill/database';
import type { Caller, Permission } from './caller';
import { lockTeamAs } from './team-lock';

@Injectable()
export class MembersService {
  constructor(private readonly database: Database) {}

  async list(workspaceId: string): Promise<Member[]> {
    const members = await this.database.em.find(
      MemberEntity,
      { workspace: workspaceId },
      { populate: ['user'], orderBy: { createdAt: 'asc', user: 'asc' } },
    );
    return members.map(({ user: { id, name, email }, role, createdAt }) => ({
      id,
      name,
      email,
      role,
      joinedAt: toTimestamp(createdAt),
    }));
  }

  async changeRole(caller: Caller, userId: string, role: Role): Promise<Member> {
    const { workspaceId: workspace } = caller;
    await this.change(caller, 'members', async ({ em }) => {
      // A former owner could come back through a link that they had copied.
      if (role !== 'owner') await em.nativeDelete(InvitationEntity, { workspace, invitedBy: userId });
      return em.nativeUpdate(MemberEntity, { workspace, user: userId }, { role });
    });
    const member = (await this.list(workspace)).find(({ id }) => id === userId);
    if (!member) throw Refusal.notFound('member');
    return member;
  }

  /** The member's API tokens and open invitations go with them. Anyone may remove themselves. */
  remove(caller: Caller, userId: string): Promise<void> {
    return this.change(caller, userId === caller.userId ? 'team' : 'members', ({ em }) =>
      em.nativeDelete(MemberEntity, { workspace: caller.workspaceId, user: userId }),
    );
  }

  /** `work` says how many members it changed. It is undone if it leaves the workspace without an owner. */
  private change(caller: Caller, needs: Permission, work: (tx: Queries) => Promise<number>): Promise<void> {
    return this.database.transaction(async (tx) => {
      await lockTeamAs(tx, caller, needs);
      if ((await work(tx)) === 0) throw Refusal.notFound('member');
      if ((await tx.em.count(MemberEntity, { workspace: caller.workspaceId, role: 'owner' })) === 0)
        throw new Refusal(409, 'A workspace needs an owner. Make someone else an owner first.');
    });
  }
}
