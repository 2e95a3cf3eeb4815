import { record, type Details } from '@waybill/audit';
import type { Role } from '@waybill/contracts';
import { AllowedDomainEntity, InvitationEntity, MemberEntity, sql, type Queries } from '@waybill/database';
import type { Account } from '../account-lock';
import type { Client } from '../client';
import { lockTeam } from '../team-lock';
import { domainOf } from './claims';
import { hasBeenMember } from './known-members';

interface Terms {
  role: Role;
  canExport: boolean;
  /** For the audit log. */
  because: Details;
}

/** An invitation goes before a domain, and is the one way back for a former member. */
async function termsFor(tx: Queries, workspace: string, { id, email }: Account): Promise<Terms | null> {
  const open = { workspace, email, expiresAt: { $gt: Date.now() } };
  const invitation = await tx.em.findOne(InvitationEntity, open, { populate: ['invitedBy'] });
  if (invitation) {
    const { role, canExport, invitedBy } = invitation;
    await tx.em.nativeDelete(InvitationEntity, { id: invitation.id });
    return { role, canExport, because: { invitedBy: invitedBy.email } };
  }
  const allowed = await tx.em.findOne(AllowedDomainEntity, { workspace, domain: domainOf(email) });
  if (!allowed || (await hasBeenMember(tx, workspace, id))) return null;
  return { role: allowed.role, canExport: allowed.canExport, because: { allowedDomain: allowed.domain } };
}

/** For an account whose address the provider has just vouched for. Returns the workspaces that it joined. */
export async function joinWorkspaces(tx: Queries, account: Account, client: Client): Promise<string[]> {
  const { id: user, email, name } = account;
  // In one order, so that two sign-ins cannot each wait for the other's lock.
  const candidates = await tx.query<{ workspace: string }>(sql`
    select workspace_id as workspace from invitations where email = ${email}
    union select workspace_id from allowed_domains where domain = ${domainOf(email)}
    except select workspace_id from members where user_id = ${user}
    order by 1`);
  const joined = [];
  for (const { workspace } of candidates) {
    await lockTeam(tx, workspace);
    if (await tx.em.count(MemberEntity, { workspace, user })) continue;
    const terms = await termsFor(tx, workspace, account);
    if (!terms) continue;
    const { role, canExport, because } = terms;
    await tx.em.insert(MemberEntity, { workspace, user, role, canExport, createdAt: Date.now() });
    const actor = { workspaceId: workspace, userId: user, name, address: client.exactAddress };
    await record(tx, actor, 'member.joined', {
      target: { id: user, name: email },
      details: { role, canExport, ...because },
    });
    joined.push(workspace);
  }
  return joined;
}
