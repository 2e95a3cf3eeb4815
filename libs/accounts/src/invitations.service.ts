import { Injectable } from '@nestjs/common';
import { INVITATION_DAYS, Refusal, type Invitation, type InviteRequest } from '@waybill/contracts';
import { Database, InvitationEntity, MemberEntity, newId, toTimestamp } from '@waybill/database';
import { DAY } from '@waybill/domain';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import { Settings } from '@waybill/settings';
import type { Caller } from './caller';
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
    return all.map(({ id, email, role, expiresAt }) => ({
      id,
      email,
      role,
      expiresAt: toTimestamp(expiresAt),
    }));
  }

  /** Inviting an address again replaces its earlier link. */
  async create(caller: Caller, { email, role }: InviteRequest): Promise<Invitation & { link: string }> {
    const { workspaceId: workspace, userId: invitedBy } = caller;
    await this.perInviter.take(invitedBy);
    const [id, token, expiresAt] = [newId(), newToken(), Date.now() + INVITATION_DAYS * DAY];
    await this.database.transaction(async (tx) => {
      await lockTeamAs(tx, caller, 'members');
      if (await tx.em.count(MemberEntity, { workspace, user: { email } }))
        throw Refusal.invalidField('email', 'This person is already a member.');
      await tx.em.nativeDelete(InvitationEntity, { workspace, email });
      const tokenHash = hashToken(token);
      await tx.em.insert(InvitationEntity, { id, workspace, invitedBy, email, role, tokenHash, expiresAt });
    });
    return {
      id,
      email,
      role,
      expiresAt: toTimestamp(expiresAt),
      link: linkTo(this.settings, '/invitation', token),
    };
  }

  async revoke(workspaceId: string, id: string): Promise<void> {
    if (!(await this.database.em.nativeDelete(InvitationEntity, { workspace: workspaceId, id })))
      throw Refusal.notFound('invitation');
  }
}
