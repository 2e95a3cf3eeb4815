import { Injectable } from '@nestjs/common';
import { record } from '@waybill/audit';
import { Refusal, type InvitationPreview, type SignUpRequest } from '@waybill/contracts';
import {
  Database,
  InvitationEntity,
  MemberEntity,
  newId,
  sql,
  UserEntity,
  type InvitationRecord,
  type Queries,
} from '@waybill/database';
import { hashPassword, type Credential } from './passwords';
import { lockTeam } from './team-lock';
import { hashToken } from './tokens';

const gone = () =>
  new Refusal(410, 'This invitation has expired, was withdrawn or has been used. Ask for a new one.');

/** What the holder of an invitation's link can do. */
@Injectable()
export class JoiningService {
  constructor(private readonly database: Database) {}

  async preview(token: string): Promise<InvitationPreview> {
    const { workspace, invitedBy, email, role } = await this.find(token);
    const hasAccount = (await this.database.em.count(UserEntity, { email })) > 0;
    return { workspaceName: workspace.name, invitedBy: invitedBy.name, email, role, hasAccount };
  }

  /** Returns the workspace's id. The inviter holds the link too, so it never opens an existing account. */
  async accept(token: string, userId: string, address?: string): Promise<string> {
    const invitation = await this.find(token);
    if (!(await this.database.em.count(UserEntity, { id: userId, email: invitation.email })))
      throw new Refusal(403, `This invitation is for ${invitation.email}. Sign in with that address.`);
    await this.database.transaction(async (tx) => {
      await this.useUp(tx, invitation);
      await this.addMember(tx, invitation, userId, address);
    });
    return invitation.workspace.id;
  }

  async signUp(
    { token, name, password }: SignUpRequest,
    address?: string,
  ): Promise<{ user: Credential; workspaceId: string }> {
    const invitation = await this.find(token);
    const { email, workspace } = invitation;
    const user = { id: newId(), passwordHash: await hashPassword(password) };
    await this.database.transaction(async (tx) => {
      await this.useUp(tx, invitation);
      const created = await tx.query(sql`
        insert into users (id, email, name, password_hash, created_at)
        values (${user.id}, ${email}, ${name ?? email}, ${user.passwordHash}, ${Date.now()})
        on conflict (email) do nothing returning id`);
      if (created.length === 0) throw new Refusal(409, `${email} already has an account. Sign in to accept.`);
      await this.addMember(tx, invitation, user.id, address);
    });
    return { user, workspaceId: workspace.id };
  }

  private async find(token: string): Promise<InvitationRecord> {
    const invitation = await this.database.em.findOne(
      InvitationEntity,
      { tokenHash: hashToken(token), expiresAt: { $gt: Date.now() } },
      { populate: ['workspace', 'invitedBy'] },
    );
    if (!invitation) throw gone();
    return invitation;
  }

  private async useUp(tx: Queries, { id, workspace }: InvitationRecord): Promise<void> {
    await lockTeam(tx, workspace.id);
    if (!(await tx.em.nativeDelete(InvitationEntity, { id }))) throw gone();
  }

  private async addMember(
    tx: Queries,
    invitation: InvitationRecord,
    userId: string,
    address?: string,
  ): Promise<void> {
    const { workspace, role, canExport, invitedBy } = invitation;
    await tx.em.insert(MemberEntity, {
      workspace: workspace.id,
      user: userId,
      role,
      canExport,
      createdAt: Date.now(),
    });
    const { name, email } = await tx.em.findOneOrFail(UserEntity, { id: userId });
    await record(tx, { workspaceId: workspace.id, userId, name, address }, 'member.joined', {
      target: { id: userId, name: email },
      details: { role, canExport, invitedBy: invitedBy.email },
    });
  }
}
