import { Injectable } from '@nestjs/common';
import { INVITATION_DAYS, Refusal, type Invitation, type InviteRequest } from '@waybill/contracts';
import { Database, InvitationEntity, newId, sql, toTimestamp } from '@waybill/database';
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
    const all = await this.database.em.find(InvitationEntity, { workspaceId }, { orderBy: { id: 'asc' } });
    return all.map(({ id, email, role, expiresAt }) => ({
      id,
      email,
      role,
      expiresAt: toTimestamp(expiresAt),
    }));
  }

  /** Inviting an address again replaces its earlier link. */
  async create(caller: Caller, { email, role }: InviteRequest): Promise<Invitation & { link: string }> {
    const { workspaceId, userId: invitedBy } = caller;
    await this.perInviter.take(invitedBy);
    const [id, token, expiresAt] = [newId(), newToken(), Date.now() + INVITATION_DAYS * DAY];
    await this.database.transaction(async (tx) => {
      await lockTeamAs(tx, caller, 'members');
      const members = await tx.query(sql`
        select 1 from users join members on user_id = users.id where email = ${email} and workspace_id = ${workspaceId}`);
      if (members.length > 0) throw Refusal.invalidField('email', 'This person is already a member.');
      await tx.em.nativeDelete(InvitationEntity, { workspaceId, email });
      const tokenHash = hashToken(token);
      await tx.em.insert(InvitationEntity, { id, workspaceId, invitedBy, email, role, tokenHash, expiresAt });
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
    if (!(await this.database.em.nativeDelete(InvitationEntity, { workspaceId, id })))
      throw Refusal.notFound('invitation');
  }
}
