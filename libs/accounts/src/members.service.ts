import { Injectable } from '@nestjs/common';
import { changesBetween, record, recordEach } from '@waybill/audit';
import { Refusal, type Member, type UpdateMemberRequest } from '@waybill/contracts';
import {
  ApiTokenEntity,
  Database,
  InvitationEntity,
  MemberEntity,
  toTimestamp,
  type MemberRecord,
  type Queries,
} from '@waybill/database';
import { memberCanExport, refuseOwnerWithoutExport, type Caller, type Permission } from './caller';
import { rememberMember } from './single-sign-on/known-members';
import { lockTeamAs } from './team-lock';

function toMember({ user: { id, name, email }, role, canExport, createdAt }: MemberRecord): Member {
  return {
    id,
    name,
    email,
    role,
    canExport: memberCanExport({ role, canExport }),
    joinedAt: toTimestamp(createdAt),
  };
}

async function withdrawInvitationsOf(tx: Queries, caller: Caller, invitedBy: string): Promise<void> {
  const sent = { workspace: caller.workspaceId, invitedBy };
  const invitations = await tx.em.find(InvitationEntity, sent);
  await tx.em.nativeDelete(InvitationEntity, sent);
  const subjects = invitations.map(({ id, email }) => ({ target: { id, name: email } }));
  await recordEach(tx, caller, 'member.invitation_withdrawn', subjects);
}

@Injectable()
export class MembersService {
  constructor(private readonly database: Database) {}

  async list(workspaceId: string): Promise<Member[]> {
    const members = await this.database.em.find(
      MemberEntity,
      { workspace: workspaceId },
      { populate: ['user'], orderBy: { createdAt: 'asc', user: 'asc' } },
    );
    return members.map(toMember);
  }

  update(caller: Caller, userId: string, changes: UpdateMemberRequest): Promise<Member> {
    const { workspaceId: workspace } = caller;
    return this.change(caller, 'members', userId, async (tx, before) => {
      const role = changes.role ?? before.role;
      refuseOwnerWithoutExport(role, changes.canExport);
      const canExport = role === 'owner' || (changes.canExport ?? before.canExport);
      // A former owner could come back through a link that they had copied.
      if (role !== 'owner') await withdrawInvitationsOf(tx, caller, userId);
      await tx.em.nativeUpdate(MemberEntity, { workspace, user: userId }, { role, canExport });
      const details = changesBetween(before, { role, canExport }, ['role', 'canExport']);
      if (Object.keys(details).length > 0)
        await record(tx, caller, 'member.changed', { target: { id: userId, name: before.email }, details });
      return { ...before, role, canExport };
    });
  }

  /** The member's API tokens, open invitations and access to forms go with them. Anyone may remove themselves. */
  remove(caller: Caller, userId: string): Promise<void> {
    const leaving = userId === caller.userId;
    return this.change(caller, leaving ? 'team' : 'members', userId, async (tx, { email, role }) => {
      const membership = { workspace: caller.workspaceId, user: userId };
      const tokensRevoked = await tx.em.count(ApiTokenEntity, membership);
      await withdrawInvitationsOf(tx, caller, userId);
      await rememberMember(tx, userId);
      await tx.em.nativeDelete(MemberEntity, membership);
      await record(tx, caller, leaving ? 'member.left' : 'member.removed', {
        target: { id: userId, name: email },
        details: { role, tokensRevoked: tokensRevoked || undefined },
      });
    });
  }

  /** The work is undone if it leaves the workspace without an owner. */
  private change<Result>(
    caller: Caller,
    needs: Permission,
    userId: string,
    work: (tx: Queries, member: Member) => Promise<Result>,
  ): Promise<Result> {
    const { workspaceId: workspace } = caller;
    return this.database.transaction(async (tx) => {
      await lockTeamAs(tx, caller, needs);
      const member = await tx.em.findOne(MemberEntity, { workspace, user: userId }, { populate: ['user'] });
      if (!member) throw Refusal.notFound('member');
      const result = await work(tx, toMember(member));
      if ((await tx.em.count(MemberEntity, { workspace, role: 'owner' })) === 0)
        throw new Refusal(409, 'A workspace needs an owner. Make someone else an owner first.');
      return result;
    });
  }
}
