import { Injectable } from '@nestjs/common';
import { changesBetween, record } from '@waybill/audit';
import { Refusal, type AllowDomainRequest, type AllowedDomain } from '@waybill/contracts';
import {
  AllowedDomainEntity,
  Database,
  newId,
  SingleSignOnLinkEntity,
  toTimestamp,
  type AllowedDomainRecord,
} from '@waybill/database';
import { RULE_TOOL_LOADERS } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import type { Caller } from '../caller';
import { lockTeamAs } from '../team-lock';
import { domainOf } from './claims';
import { requireSingleSignOn } from './openid-provider';

function present({ id, domain, role, canExport, createdAt }: Omit<AllowedDomainRecord, 'workspace'>) {
  return { id, domain, role, canExport, createdAt: toTimestamp(createdAt) };
}

/** The domains whose people join a workspace without an invitation. */
@Injectable()
export class AllowedDomainsService {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async list(workspace: string): Promise<AllowedDomain[]> {
    const all = await this.database.em.find(AllowedDomainEntity, { workspace }, { orderBy: { id: 'asc' } });
    return all.map(present);
  }

  /** Allowing a domain again changes what its newcomers get, which any owner may do. */
  async allow(caller: Caller, { domain, ...terms }: AllowDomainRequest): Promise<AllowedDomain> {
    const { issuer } = requireSingleSignOn(this.settings);
    const { workspaceId: workspace, userId: user } = caller;
    if ((await RULE_TOOL_LOADERS.freeMail()).isFreeMail(domain))
      throw Refusal.invalidField('domain', `Anyone can get an address at ${domain}. Invite people instead.`);

    return this.database.transaction(async (tx) => {
      await lockTeamAs(tx, caller, 'members');
      const before = await tx.em.findOne(AllowedDomainEntity, { workspace, domain });
      const changes = changesBetween(before ?? {}, terms, ['role', 'canExport']);
      if (before) {
        if (Object.keys(changes).length > 0)
          await record(tx, caller, 'workspace.changed', { details: { allowedDomain: domain, ...changes } });
        return present(Object.assign(before, terms));
      }

      // An account's own address is no proof: whoever invites an address can open its account.
      const link = await tx.em.findOne(SingleSignOnLinkEntity, { user, issuer });
      if (!link?.email)
        throw new Refusal(
          409,
          'Link single sign-on on your Account page first, to show that the domain is yours.',
        );
      if (domainOf(link.email) !== domain)
        throw Refusal.invalidField('domain', `You can allow only your own domain, ${domainOf(link.email)}.`);
      const allowed = { id: newId(), domain, ...terms, createdAt: Date.now() };
      await tx.em.insert(AllowedDomainEntity, { ...allowed, workspace });
      const details = { allowedDomain: { from: null, to: domain }, ...terms };
      await record(tx, caller, 'workspace.changed', { details });
      return present(allowed);
    });
  }

  /** Those who have joined stay. */
  remove(caller: Caller, id: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      await lockTeamAs(tx, caller, 'members');
      const allowed = await tx.em.findOne(AllowedDomainEntity, { workspace: caller.workspaceId, id });
      if (!allowed) throw Refusal.notFound('domain');
      tx.em.remove(allowed);
      const details = { allowedDomain: { from: allowed.domain, to: null } };
      await record(tx, caller, 'workspace.changed', { details });
    });
  }
}
