import { Injectable } from '@nestjs/common';
import { record } from '@waybill/audit';
import { INVITATION_DAYS, Refusal, type Invitation, type InviteRequest } from '@waybill/contracts';
import { Database, InvitationEntity, MemberEntity, newId, toTimestamp } from '@waybill/database';
import { DAY } from '@waybill/domain';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import { Settings } from '@waybill/settings';
import { refuseOwnerWithoutExport, type Caller } from './caller';
import { lockTeamAs } from './team-lock';
import { hashToken, linkTo, newToken } from './tokens';

/** The owner's side of invitations. `JoiningService` is the invited person's. */
@Injectable()
export class InvitationsService {
  private readonly perInviter: RateLimit;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    limits: RateLimits,
  ) {
    this.perInviter = limits.create({
      name: 'invitations',
      uses: 100,
      perSeconds: 3600,
      message: 'You can invite 100 people an hour.',
    });
  }

  async list(workspaceId: string): Promise<Invitation[]> {
    const all = await this.database.em.find(
      InvitationEntity,
      { workspace: workspaceId },
      { orderBy: { id: 'asc' } },
    );
    return all.map(({ id, email, role, canExport, expiresAt }) => ({
      id,
      email,
      role,
      canExport,
      expiresAt: toTimestamp(expiresAt),
    }));
  }

  /** Inviting an address again replaces its earlier link. */
  async create(
    caller: Caller,
    { email, role, canExport }: InviteRequest,
  ): Promise<Invitation & { link: string }> {
    const { workspaceId: workspace, userId: invitedBy } = caller;
    refuseOwnerWithoutExport(role, canExport);
    await this.perInviter.take(invitedBy);
    const [id, token, expiresAt] = [newId(), newToken(), Date.now() + INVITATION_DAYS * DAY];
    await this.database.transaction(async (tx) => {
      await lockTeamAs(tx, caller, 'members');
      if (await tx.em.count(MemberEntity, { workspace, user: { email } }))
        throw Refusal.invalidField('email', 'This person is already a member.');
      await tx.em.nativeDelete(InvitationEntity, { workspace, email });
      const tokenHash = hashToken(token);
      await tx.em.insert(InvitationEntity, {
        id,
        workspace,
        invitedBy,
        email,
        role,
        canExport,
        tokenHash,
        expiresAt,
      });
      await record(tx, caller, 'member.invited', {
        target: { id, name: email },
        details: { role, canExport },
      });
    });
    return {
      id,
      email,
      role,
      canExport,
      expiresAt: toTimestamp(expiresAt),
      link: linkTo(this.settings, '/invitation', token),
    };
  }

  revoke(caller: Caller, id: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      await lockTeamAs(tx, caller, 'members');
      const invitation = await tx.em.findOne(InvitationEntity, { workspace: caller.workspaceId, id });
      if (!invitation) throw Refusal.notFound('invitation');
      await tx.em.nativeDelete(InvitationEntity, { id });
      await record(tx, caller, 'member.invitation_withdrawn', { target: { id, name: invitation.email } });
    });
  }
}
